"""Figures under labels, as people type them: a spreadsheet's row, a stat block's lines or an object's keys."""
