"""Files that come in and go out: scenes, maps, creatures and exports."""
