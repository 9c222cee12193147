"""Pictures that need no layout: each thing has its place in a grid or on axes."""
