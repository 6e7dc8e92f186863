"""What `check_platform.py` needs: other systems to run on, and commands to compare there."""
