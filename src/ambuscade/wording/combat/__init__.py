"""The words for attacks, results, hit points, effects and dice."""
