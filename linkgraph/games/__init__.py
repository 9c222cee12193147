"""Color Lines and Square Head: seeded rules, computer players and terminal screens."""
