"""Dice: their notation, the cup that they are rolled from, and the seeds behind them."""
