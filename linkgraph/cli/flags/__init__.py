"""The flags that several verbs share, and the settings file that gives them defaults."""
