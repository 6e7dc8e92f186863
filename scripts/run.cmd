@rem Runs loshu from this checkout, on Windows.
@python "%~dp0bootstrap.py" -P -m loshu %*
