"""A scene's caption, with what found no room on the page."""

from linkgraph.pictures.scene import Scene
from linkgraph.text import counted


def caption_of(
    scene: Scene, marks: int = 0, regions: int = 0, weights: int = 0, *, names_parts: bool = False
) -> str:
    """The numbers are those of the labels that were left out."""
    unnamed = [counted(marks, *scene.marks.nouns)] if marks else []
    if regions and scene.regions is not None:
        unnamed.append(counted(regions, *scene.regions.nouns))
    sentences = list(scene.caption)
    if names_parts:
        sentences.append("Bold names are communities, and the other coloured names their parts.")
    if unnamed:
        sentences.append(f"Not labelled: {' and '.join(unnamed)}.")
    if weights:
        sentences.append(f"No room for {counted(weights, 'weight')}.")
    return " ".join(filter(None, sentences))
