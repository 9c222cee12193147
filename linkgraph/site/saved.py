"""A site as the attributes of a plain graph, for networkx and for files, and back again.

Only this module knows the stored keys, and it holds the migrations. A crawl of the first format has
its faults in the pages' lists alone. Later ones add ``faults``, with the place of each link.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from types import NoneType
from typing import Any, cast, get_type_hints

from linkgraph.errors import InputError
from linkgraph.graph import IndexedGraph, Node
from linkgraph.graph.attributes import KIND, SITE, START
from linkgraph.messages import option
from linkgraph.options import CrawlOptions
from linkgraph.site import columns
from linkgraph.site.columns import COLUMNS, FACTS, IN_SITEMAP
from linkgraph.site.detail import Detail
from linkgraph.site.findings import LINK_KINDS, NO_ANCHOR, Finding, Place, joined, place_key
from linkgraph.site.model import SiteModel, column_listing, selected, site_of
from linkgraph.site.navigation import NAVIGATION, REGION
from linkgraph.site.parsing.addresses import front_page
from linkgraph.site.resolving.hosts import ANY_HOST, HOSTS, Host
from linkgraph.site.resolving.redirect_rules import SYNTAXES, Rule
from linkgraph.site.tables import PageTable
from linkgraph.site.urls import WEB_SCHEMES
from linkgraph.text import public_url, without_credentials

_FAULTS = columns.FAULTS.name
_SITEMAP_FAULTS = "sitemap_faults"  # With those of every other file that is no page.
_HOST, _HAS_SIGNATURES = "served_by", "signatures"
_HAS_FACTS, _HAS_SITEMAP, _HAS_MENUS = "indexing", "sitemap", "menus"
# The attributes of the graph that are fields of the model.
_FIELDS: dict[str, tuple[str, type]] = {
    "site_url": ("site_url", str),
    "base_path": ("served_at", str),
    "captured": ("is_captured", bool),
    "markdown": ("is_markdown", bool),
    "anchors": ("has_anchors", bool),
    "faults": ("has_places", bool),
    "regions": ("has_regions", bool),
    "link_style": ("link_style", str),
    "docs_root": ("docs_root", str),
    "outside_assets": ("outside_assets", int),
}
# The attribute that says that such columns were looked for, even if no page has a value.
_FLAG_OF_DETAIL = {
    Detail.FACTS: _HAS_FACTS,
    Detail.MENUS: _HAS_MENUS,
    Detail.SIGNATURES: _HAS_SIGNATURES,
}
_OWN_KEYS = {KIND.key, *_FIELDS, _HOST, _SITEMAP_FAULTS, _HAS_SITEMAP, *_FLAG_OF_DETAIL.values()}
# The kind and the detail of the findings that a page lists.
_LISTS = {
    columns.BROKEN.name: ("broken", ""),
    columns.BROKEN_ANCHORS.name: ("broken", NO_ANCHOR),
    columns.CASE_MISMATCH.name: ("case-mismatch", ""),
}
_TYPES_IN_A_FAULT: dict[str, type | tuple[type, ...]] = {
    **dict.fromkeys(["kind", "subject", "detail", "href", "text"], str),
    **dict.fromkeys(["line", "column"], (int, NoneType)),
    "suggestion": (str, NoneType),
}
_TYPES_IN_SOME_FAULTS: dict[str, type] = {
    **dict.fromkeys(["source_file", "source_href", "repair"], str),
    **dict.fromkeys(["source_line", "source_column"], int),
}
_DEEPEST_TEXT = 4  # The graph's data, its sitemaps, the faults of one, and a fault.


def with_attributes(graph: IndexedGraph) -> IndexedGraph:
    """Any graph as it is stored. What is empty or false is left out."""
    site = site_of(graph)
    if site is None:
        return graph
    faults = _fault_records(site)
    of_sitemaps = {name: faults.pop(name) for name in sorted(faults.keys() - site.pages.names)}
    node_data: dict[str, dict[Node, Any]] = {}
    for name, values in graph.node_data.items():
        is_a_flag = name in COLUMNS and COLUMNS[name].type is bool
        node_data[name] = {k: v for k, v in values.items() if v} if is_a_flag else values
    named = zip(graph.names, graph.nodes, strict=True)
    node_data[_FAULTS] = {node: faults[name] for name, node in named if name in faults}
    own = {
        KIND.key: SITE,
        START.key: START.of(graph),
        **{key: getattr(site, field) for key, (field, _) in _FIELDS.items()},
        _HOST: site.host and _host_record(site.host, site.site_url or ""),
        _SITEMAP_FAULTS: of_sitemaps,
        _HAS_FACTS: IN_SITEMAP.name in site.pages.columns,
        _HAS_SITEMAP: bool(site.pages[IN_SITEMAP]),
        _HAS_MENUS: columns.SECTION_PATH.name in site.pages.columns,
        _HAS_SIGNATURES: site.has_signatures,
    }
    return IndexedGraph(
        graph.nodes,
        graph.adjacency,
        graph.directed,
        {name: values for name, values in node_data.items() if values},
        graph.edge_data,
        {key: value for key, value in own.items() if value} | graph.graph_data,
    )


def _host_record(host: Host, site_url: str) -> dict[str, Any]:
    """Of a rule's target on another site, only the host is kept. A proxy's path may be a secret."""
    rules = [rule._asdict() for rule in host.rules]
    for rule in rules:
        url = rule["destination"]
        if url.startswith(WEB_SCHEMES) and not (site_url and url.startswith(site_url)):
            rule["destination"] = front_page(url)
    return {"name": host.name, "settings": sorted(host.settings), "rules": rules}


def _host(record: Any) -> Host:
    try:
        rules = tuple(Rule(**fields) for fields in record["rules"])
        host = HOSTS[record["name"]] if record["name"] else ANY_HOST
        host = replace(host, settings=frozenset(record["settings"]), rules=rules)
    except (KeyError, TypeError) as error:
        raise _altered(repr(_HOST)) from error
    types = get_type_hints(Rule).values()
    if not all(all(map(isinstance, rule, types)) and rule.syntax in SYNTAXES for rule in rules):
        raise _altered(repr(_HOST))
    return host


def _fault_records(site: SiteModel) -> dict[str, list[dict[str, Any]]]:
    """By page or sitemap, in the order in which the links stand."""
    placed = []
    for finding in site.findings:
        holders = set(finding.pages)
        kind, detail = finding.kind, finding.detail
        if detail == NO_ANCHOR:
            kind, detail = "anchor", ""
        for place in finding.places:
            if place["page"] in holders:
                placed.append((place, kind, finding.subject, detail, finding.suggestion))
            else:
                placed.append((place, "referral", finding.subject, "", None))
    for place in site.redirect_places:
        if target := site.pages[columns.REDIRECT].get(place["page"]):
            placed.append((place, "redirect", target, "", None))
    placed.sort(key=lambda fault: (*place_key(fault[0])[:3], fault[1]))

    records: dict[str, list[dict[str, Any]]] = {}
    for place, kind, subject, detail, suggestion in placed:
        record = dict(kind=kind, subject=subject, detail=detail, suggestion=suggestion, **place)
        del record["page"]
        if place_key(place) in site.navigation_places:
            record[REGION] = NAVIGATION
        records.setdefault(place["page"], []).append(record)
    return records


def reopened(graph: IndexedGraph, options: CrawlOptions) -> IndexedGraph:
    """The site in a file, checked, with the pages and the links that the options choose."""
    for name, column in COLUMNS.items():
        if name == _FAULTS or column in FACTS:
            continue
        for page, value in graph.node_data.get(name, {}).items():
            items = value if isinstance(value, list) else []
            if not isinstance(value, column.type) or not all(isinstance(one, str) for one in items):
                raise _altered(f"{name!r} of {page!r}")
    if options.links == "content":  # The menu of Markdown is this column, and no edges.
        graph = replace(graph, node_data=graph.node_data | {columns.IN_MENU.name: {}})
    graph = from_attributes(_without_secrets(graph))
    if options.include or options.exclude:
        graph = selected(graph, options.selects)
        if not graph.nodes:
            raise InputError(
                f"{option('include')} and {option('exclude')} leave no page; loosen them"
            )
    if options.links == "all":
        return graph
    if graph.content is None:
        raise InputError("it has no record of which links are content; export its pages again")
    return graph.content


def _altered(what: str) -> InputError:
    return InputError(f"{what} is not as exported; export it again")


def from_attributes(graph: IndexedGraph) -> IndexedGraph:
    """If the attributes of a graph hold a site, that becomes its domain."""
    if KIND.of(graph) != SITE:
        return graph
    graph_data = graph.graph_data
    records = [
        *_placed(_values(graph, _FAULTS), _FAULTS),
        *_placed(graph_data.get(_SITEMAP_FAULTS, {}), _SITEMAP_FAULTS),
    ]
    fields: dict[str, Any] = {
        field: graph_data[key]
        for key, (field, kind) in _FIELDS.items()
        if isinstance(graph_data.get(key), kind)
    }
    site = SiteModel(
        _page_table(graph),
        _findings(graph, records),
        redirect_places=[place for place, record in records if record["kind"] == "redirect"],
        navigation_places=frozenset(place_key(place) for place, one in records if REGION in one),
        host=_host(graph_data[_HOST]) if _HOST in graph_data else None,
        **fields,
    )
    others = {key: value for key, value in graph_data.items() if key not in _OWN_KEYS}
    return site.describing(replace(graph, graph_data=others))


def _values(graph: IndexedGraph, name: str) -> dict[str, Any]:
    """By the pages' names, whatever a program has made of the nodes."""
    values = graph.node_data.get(name, {})
    return {str(page): value for page, value in values.items() if value is not None}


def _page_table(graph: IndexedGraph) -> PageTable:
    pages = PageTable(graph.names)
    for name, column in COLUMNS.items():
        flag = _FLAG_OF_DETAIL.get(column.needs)
        was_looked_for = flag is None or graph.graph_data.get(flag)
        if name not in (*_LISTS, _FAULTS) and (was_looked_for or name in graph.node_data):
            pages[column] = {}
            # Without a sitemap, it is neither true nor false that a page is in it.
            is_known = column is not IN_SITEMAP or graph.graph_data.get(_HAS_SITEMAP)
            if column in FACTS and column.type is bool and is_known:
                pages[column] = dict.fromkeys(pages.names, False)
            pages.columns[name] |= _values(graph, name)
    return pages


def _placed(by_page: object, key: str) -> Iterator[tuple[Place, Mapping[str, Any]]]:
    if not isinstance(by_page, dict):
        raise _altered(repr(key))
    for page, records in by_page.items():
        if not isinstance(records, list) or not all(map(_is_a_fault, records)):
            raise _altered(f"{key!r} of {page!r}")
        for one in records:
            place = Place(
                page=page,
                line=one["line"],
                column=one["column"],
                href=one["href"],
                text=one["text"],
            )
            further = {key: one[key] for key in one if key in _TYPES_IN_SOME_FAULTS}
            if not all(isinstance(v, _TYPES_IN_SOME_FAULTS[k] | None) for k, v in further.items()):
                raise _altered(f"{key!r} of {page!r}")
            yield cast(Place, place | further), one


def _is_a_fault(record: object) -> bool:
    types = _TYPES_IN_A_FAULT.items()
    return isinstance(record, dict) and all(isinstance(record.get(k, ...), t) for k, t in types)


def _findings(graph: IndexedGraph, records: list[tuple[Place, Mapping[str, Any]]]) -> list[Finding]:
    """The lists decide, as the first format has nothing else and a program may have edited them."""
    listed = {}
    for name, (kind, detail) in _LISTS.items():
        for page, subjects in _values(graph, name).items():
            are_several = isinstance(subjects, list | tuple | set)
            for subject in map(str, subjects if are_several else [subjects]):
                listed[name, page, subject] = Finding(kind, subject, [page], detail)
    found, referrals = [], []
    for place, one in records:
        kind, detail = (
            ("broken", NO_ANCHOR) if one["kind"] == "anchor" else (one["kind"], one["detail"])
        )
        page, subject = place["page"], one["subject"]
        finding = Finding(kind, subject, [page], detail, "", one["suggestion"], [place])
        column = column_listing(finding)
        if kind == "referral":
            referrals.append(replace(finding, kind="broken", pages=[]))
        elif kind in LINK_KINDS and (column is None or (column.name, page, subject) in listed):
            found.append(finding)
    return [one for one in joined([*found, *listed.values(), *referrals]) if one.pages]


def _without_secrets(graph: IndexedGraph) -> IndexedGraph:
    """Version 0.1.0 saved each URL as it was written, with any password."""
    node_data = {key: _public(column) for key, column in graph.node_data.items()}
    graph_data = _public(graph.graph_data)
    if isinstance(graph_data.get("site_url"), str):
        graph_data["site_url"] = public_url(graph.graph_data["site_url"])
    return replace(graph, node_data=node_data, graph_data=graph_data)


def _public(value: Any, depth: int = _DEEPEST_TEXT) -> Any:
    if isinstance(value, str):
        return without_credentials(value)
    if depth and isinstance(value, list):
        return [_public(item, depth - 1) for item in value]
    if depth and isinstance(value, dict):
        return {key: _public(item, depth - 1) for key, item in value.items()}
    return value
