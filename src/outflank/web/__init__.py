"""The server behind the page. It holds no rule and no search: it asks the games."""
