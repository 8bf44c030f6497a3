"""One file for each rule. All that they use is handed to them: an encounter, and dice."""
