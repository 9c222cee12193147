"""Sites whose sections are known, in the markup of several kinds of theme."""

import json
import random
from html import escape
from posixpath import dirname, relpath

# A section is its name, its own page or None, and what is in it. The folders tell nothing.
TREE = [
    ("Walks", "w.html", ["w1.html", ("Hills", "h.html", ["h1.html", "h2.html"]), "w2.html"]),
    ("Birds", "b.html", ["b1.html", "b2.html", "b3.html"]),
    ("Maps", "m.html", ["m1.html", "m2.html"]),
]


def trails(tree, above=()):
    """For each page, the (name, page) of its sections. A section's own page is in it."""
    found = {}
    for item in tree:
        if isinstance(item, str):
            found[item] = above
        else:
            name, head, below = item
            found |= {head: (*above, (name, head))} if head else {}
            found |= trails(below, (*above, (name, head)))
    return found


def truth(tree):
    return {page: " > ".join(name for name, _ in trail) for page, trail in trails(tree).items()}


def headless(tree):
    return [one if isinstance(one, str) else (one[0], None, headless(one[2])) for one in tree]


class Page:
    """Writes one page's markup."""

    def __init__(self, name, tree):
        self.name, self.tree = name, tree
        self.trail = trails(tree).get(name, ())
        self.above = [step for step in self.trail if step[1] != name]
        self.label = self.trail[-1][0] if self.trail and self.trail[-1][1] == name else name

    def link(self, label, target, attributes=""):
        if target is None:
            return f"<span>{escape(label)}</span>"
        href = relpath(target, dirname(self.name) or ".")
        return f'<a href="{href}"{attributes}>{escape(label)}</a>'

    def nested(self, tree, leaf="<li>{}</li>", branch="<li>{}<ul>{}</ul></li>", only_own=False):
        parts = []
        for item in tree:
            if isinstance(item, str):
                parts.append(leaf.format(self.link(item, item)))
            elif only_own and item[:2] not in self.trail:
                parts.append(leaf.format(self.link(item[0], item[1] or next(iter(trails([item]))))))
            else:
                below = self.nested(item[2], leaf, branch, only_own)
                parts.append(branch.format(self.link(*item[:2]), below))
        return "".join(parts)

    def crumbs(self):
        return [self.link("Home", "index.html"), *(self.link(*step) for step in self.above)]


def _top_bar_and_sidebar(page):
    marks = {True: ' class="active"', False: ""}
    bar = "".join(page.link(*one[:2], marks[one[:2] in page.trail]) for one in page.tree)
    own = next((one[2] for one in page.tree if one[:2] in page.trail), [])
    return f"<nav>{bar}</nav><nav><p>In this section</p><ul>{page.nested(own)}</ul></nav>"


def _json_ld(page):
    steps = [("Home", ""), *page.above, (page.label, page.name)]
    items = [
        {"position": n, "name": name, "item": f"https://example.org/{target}"}
        for n, (name, target) in enumerate(steps, 1)
    ]
    data = {"@graph": [{"@type": "BreadcrumbList", "itemListElement": items[::-1]}]}
    return f'<script type="application/ld+json">{json.dumps(data)}</script>'


def _link_up(page):
    return f'<link rel="up" href="{page.above[-1][1] if page.above else "index.html"}">'


THEMES = {
    "lists": lambda page: f"<nav><ul>{page.nested(page.tree)}</ul></nav>",
    "titled": lambda page: f"<aside><h3>Contents</h3><ul>{page.nested(page.tree)}</ul></aside>",
    "by class": lambda page: f'<div class="sidebar"><ul>{page.nested(page.tree)}</ul></div>',
    "unmarked": lambda page: f'<div id="left"><ul>{page.nested(page.tree)}</ul></div>',
    "closed": lambda page: f"<nav><ul>{page.nested(page.tree, only_own=True)}</ul></nav>",
    "siblings": lambda page: "<nav><ol>{}</ol></nav>".format(
        page.nested(page.tree, branch="<li>{}</li><li><ol>{}</ol></li>")
    ),
    "divs": lambda page: "<nav>{}</nav>".format(
        page.nested(page.tree, "<div>{}</div>", "<section><h2>{}</h2><div>{}</div></section>")
    ),
    "details": lambda page: "<nav>{}</nav>".format(
        page.nested(page.tree, branch="<details><summary>{}</summary><ul>{}</ul></details>")
    ),
    "lists beside items": lambda page: "<nav><ul>{}</ul></nav>".format(
        page.nested(page.tree, branch="<li>{}</li><ul>{}</ul>")
    ),
    "bare details": lambda page: "<nav>{}</nav>".format(
        page.nested(page.tree, "{}", "<details><summary>{}</summary>{}</details>")
    ),
    "spans": lambda page: '<nav class="breadcrumb">{}</nav>'.format(
        "".join([*page.crumbs(), f"<span>{escape(page.label)}</span>"])
    ),
    "slashes": lambda page: f"<p>{' / '.join([*page.crumbs(), escape(page.label)])}</p>",
    "in a wrapper": lambda page: f'<div class="has-breadcrumbs">{THEMES["lists"](page)}</div>',
    "breadcrumb": lambda page: '<ol class="Breadcrumbs_x1">{}</ol>'.format(
        "".join(f"<li>{crumb}</li>" for crumb in [*page.crumbs(), escape(page.label)])
    ),
    "arrows": lambda page: f"<p>{' &raquo; '.join([*page.crumbs(), escape(page.label)])}</p>",
}
THEMES_WITH_HEADS = {"top bar": _top_bar_and_sidebar, "json-ld": _json_ld, "up": _link_up}


def site_files(theme, tree=TREE, content=None):
    """`content` has the pages that each links to. The home page links to all."""
    content = {"index.html": list(trails(tree))} | (content or {})
    files = {}
    for name in ["index.html", *trails(tree)]:
        page = Page(name, tree)
        text = "".join(
            f"<p>See {page.link(one, one)} on {name}.</p>" for one in content.get(name, [])
        )
        files[name] = f"<title>{escape(page.label)}</title>{theme(page)}<main>{text}</main>"
    return files


def topics(count=3, size=10, seed=0):
    """A tree of plain sections, and content links that stay in them."""
    rng = random.Random(seed)
    tree = [(f"Topic {t}", None, [f"{t}-{n}.html" for n in range(size)]) for t in "ABCDEF"[:count]]
    return tree, {page: rng.sample(pages, 7) for _, _, pages in tree for page in pages}
