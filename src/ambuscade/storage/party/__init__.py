"""The campaign is the party's one home. An encounter plays with a copy, which three things keep true.

`carrying` writes what each step changed to the campaign, and `retracing` takes that back for an undo. `taking_up` lays
the campaign's party over an encounter whenever no fight is under way in it.
"""
