"""Other programs' own formats, a module or a folder for each."""
