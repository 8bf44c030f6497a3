"""What a phone offers to do: its buttons, and the menus that they open."""
