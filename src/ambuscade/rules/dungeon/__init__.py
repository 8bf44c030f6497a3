"""A whole dungeon on one map: groups that listen, a party that marches, and the clock."""
