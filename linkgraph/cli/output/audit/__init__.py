"""An audit as text for a terminal, and in the forms that CI shows."""
