"""Folders, archives and WARC files, each as tasks that give documents."""
