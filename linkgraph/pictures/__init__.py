"""Every picture.

    AnalysedGraph -> views -> Scene -> placement -> Placement -> painting -> Canvas -> file

`picture` runs that pipeline. `plots` need no layout, and paint on a canvas themselves.

A *mark* is the dot or box of a node or a cluster, and a *line* stands for an edge, or for an edge
and its return. A *region* is the tinted area under a cluster's dots. The *plot* is the part of the
page that the heading, the legend and the caption leave free.
"""
