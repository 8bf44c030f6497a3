"""One file for each rule. They read no file, clock or global random state."""
