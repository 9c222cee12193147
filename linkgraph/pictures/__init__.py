"""Every picture: a view gives a scene, which is placed on a page and painted as SVG.

A *mark* is the dot or box of a node or a cluster, and a *line* stands for an edge, or for an edge
and its return. A *region* is the ground under a cluster's dots. The *plot* is the part of the page
that the heading, the legend and the caption leave free.
"""
