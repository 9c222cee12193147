"""What an address leads to. `hosting` gathers what decides that, and `targets` looks it up."""
