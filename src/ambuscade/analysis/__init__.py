"""What the dice are likely to do. Every figure comes from the functions that make the rulings."""
