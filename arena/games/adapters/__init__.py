"""Games from outside Arena, behind the Game interface."""
