"""The forecasting methods and their backtest, on matrices of series."""
