"""Moving on a map."""
