"""The methods behind the census. They need NumPy, so they are imported on first use."""
