"""The command as a process: its signals, streams, messages and deadline."""
