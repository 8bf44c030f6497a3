"""The table in the browser: the GM's screen, the players' phones and the shared screen."""
