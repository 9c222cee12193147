"""Matrices and edge lists as people save them."""

import gzip
import json
from pathlib import Path

import pytest
from support import check

import linkgraph

TABLES = {
    "semicolons and a lone node": (";p;q;r\np;0;1;0\nq;0;0;0\nr;0;0;0\n", "p>q r"),
    "R's header, one cell short": ('"A" "B"\n"A" 0 1\n"B" 0 0\n', "A>B"),
    "Gephi's rows of neighbours": ("oak;elm\nelm;ash;fir\n", "oak>elm elm>ash elm>fir"),
    "rows of neighbours from a sheet": ("a,b,,\nb,c,d,a\nd,a,c,\n", "a>b b>c b>d b>a d>a d>c"),
    "edges of which some have a label": ("a,b,likes\nb,c\nc,d,likes\n", "a>b b>c c>d"),
    "stars on the diagonal": (",a,b,c\na,*,2,0\nb,0,*,1\nc,3,0,*\n", "a>b:2 b>c c>a:3"),
    "crosses on the diagonal": (",x,y,z\nx,x,1,0\ny,0,x,1\nz,0,0,x\n", "x>y y>z"),
    "a bare cross table": ("X 1 ½\n0 X 0\n½ 1 X\n", "1>2 1>3:0.5 3>1:0.5 3>2"),
    "a numbered cross table": (",1,2,3\n1,*,1,0\n2,0,*,1\n3,0,0,*\n", "1>2 2>3"),
    "a tournament with its points": (
        "No,Name,1,2,3,Pts\n1,Ann,*,1,1 1/2,2½\n2,Bob,0,*,1,1\n3,Cy,½,0,*,½\n",
        "Ann>Bob Ann>Cy:1.5 Bob>Cy Cy>Ann:0.5",
    ),
    "two edges that have x as a node": ("x,1\n2,x\n", "x>1 2>x"),
    "one edge with a label": ("a,b\nb,c\nc,d,likes\nd,e\n", "a>b b>c c>d d>e"),
    "fractions": (",a,b\na,1/8,7/8\nb,1,0\n", "a>a:0.125 a>b:0.875 b>a"),
    "dates that are no fractions": ("from,to,day\na,b,1/2\nb,c,3/4\n", "a>b b>c"),
    "a crawler's links": (
        "Type,Source,Destination,Size (Bytes),Anchor,Status Code\nLink,a,b,5120,Oaks,200\n",
        "a>b",
    ),
    "labels above only": ("a,b,c\n0,1,0\n0,0,1\n0,0,0\n", "a>b b>c"),
    "labels beside only": ("a,0,1,0,0\nb,0,0,1,0\nc,0,0,0,1\nd,0,0,0,0\n", "a>b b>c c>d"),
    "columns in another order": (",q,p\np,1,0\nq,0,0\n", "p>q"),
    "numbers as labels": (",7,1,0\n7,0,1,0\n1,0,0,1\n0,0,0,0\n", "7>1 1>0"),
    "a word in the corner": ("From/To\ta\tb\na\t0\t2\nb\t0\t0\n", "a>b:2"),
    "a byte order mark and CRLF": ("\ufeff0,1\r\n1,0\r\n\r\n", "1-2"),
    "decimal commas": ("0;2,5\n0,75;0\n", "1>2:2.5 2>1:0.75"),
    "float zeros, infinity and a negative": ("0.00e+00 -2.00e+00\n-0.0 inf\n", "1>2:-2"),
    "blanks and dashes": (",a,b,c\na,-,3,\nb,,-,NaN\nc,NA,,-\n", "a>b:3 c"),
    "a triangle beside NA": ("0 4 0\nNA 0 6\nNA NA 0\n", "1-2:4 2-3:6"),
    "a triangle beside zeros": ("0 4 0\n0 0 6\n0 0 0\n", "1>2:4 2>3:6"),
    "a bare lower triangle": ("0\n4 0\n0 6 0\n", "1-2:4 2-3:6"),
    "an upper triangle whose first row counts": ("0 1 2\n0 1\n0\n", "1-2 1-3:2 2-3"),
    "an upper triangle with no diagonal": ("a,4,0\nb,6\nc\n", "a-b:4 b-c:6"),
    "a size line above nodes from 0": ("4 2\n0 1 5\n1 2 7\n", "0>1:5 1>2:7 3"),
    "a size line": ("3\n0 1 0\n0 0 1\n1 0 0\n", "1>2 2>3 3>1"),
    "a title and empty rows": ("Links between halls,,\n,,\n,a,b\na,0,1\n\nb,0,0\n", "a>b"),
    "comments": ("# made by hand\n0 1\n% more\n0 0\n", "1>2"),
    "no separator": ("010\n001\n100\n", "1>2 2>3 3>1"),
    "Python's brackets": ("[[0, 1],\n [0, 0]]\n", "1>2"),
    "numpy's print": ("[[0. 1.]\n [0. 0.]]\n", "1>2"),
    "MATLAB's brackets": ("A = [0 1; 0 0];\n", "1>2"),
    "an edge list": ("Source,Target,Weight\np,q,2\nq,r,1\nr,s,1\n", "p>q:2 q>r r>s"),
    "an edge list with no header": ("a b\nb c\nc d\n", "a>b b>c c>d"),
    "an edge list of numbers": ("1 2\n2 3\n3 4\n", "1>2 2>3 3>4"),
    "arrows": ("a -> b 2\nb->c, d\n", "a>b:2 b>c b>d"),
    "a backward arrow with a weight": ("a <- b 2\nb -> c 3\n", "b>a:2 b>c:3"),
    "lines": ("a -- b\nb -- c\n", "a-b b-c"),
    "lists of neighbours": ("1: 2 3\n2: 3\n3:\n4:\n", "1>2 1>3 2>3 4"),
    "a code fence": ("```csv\nsource,target\na,b\n```\n", "a>b"),
    "section numbers as labels": (
        ",1.1,1.2,2.1\n1.1,0,1,0\n1.2,0,0,1\n2.1,0,0,0\n",
        "1.1>1.2 1.2>2.1",
    ),
    "labels that spell no edge": (",NA,inf\nNA,0,1\ninf,0,0\n", "NA>inf"),
    "labels in a comment": ("# Ana, Ben, Cy\n0, 1, 1\n1, 0, 0\n1, 0, 0\n", "Ana-Ben Ana-Cy"),
    "letters in a comment": ("# A B\n0 2\n0 0\n", "A>B:2"),
    "a remark is no labels": ("# my test matrix\n0 1 0\n0 0 1\n0 0 0\n", "1>2 2>3"),
    "R's table, not square": ('"a" "b" "c"\n"a" 0 1 0\n"b" 0 0 2\n', "a>b b>c:2"),
    "R's print": ("     [,1] [,2]\n[1,]    0    3\n[2,]    0    0\n", "1>2:3"),
    "R's numbered edges": ('"from" "to"\n"1" "a" "b"\n"2" "b" "c"\n', "a>b b>c"),
    "a pivot table": (",a,b,Total\na,0,2,2\nb,3,1,4\nTotal,3,3,6\n", "a>b:2 b>a:3 b>b"),
    "a node called all": (",a,b,all\na,0,1,1\nb,0,0,0\nall,0,1,0\n", "a>b a>all all>b"),
    "LaTeX": ("\\begin{pmatrix}\n0 & 2 \\\\\n0 & 0\n\\end{pmatrix}\n", "1>2:2"),
    "booktabs": (
        "\\begin{tabular}{lrr}\n\\toprule\n & a\\_1 & b \\\\\n\\midrule\na\\_1 & 0 & 1 \\\\\n"
        "b & 0 & 0 \\\\\n\\bottomrule\n\\end{tabular}\n",
        "a_1>b",
    ),
    "Markdown": ("|   | a | b |\n|---|---|---|\n| a | - | 2 |\n| b | 1 | - |\n", "a>b:2 b>a"),
    "Fortran's exponents": ("0 1.5D+02\n0 0\n", "1>2:150"),
    "labels above blanks": ("a,b,c\n,2,\n,,\n1,,\n", "a>b:2 c>a"),
    "nodes called source and target": (
        "source,a,target\n0,2,0\n0,0,3\n0,0,0\n",
        "source>a:2 a>target:3",
    ),
    "a long indent": ("\t" * 3000 + "a\tb\n", "a>b"),
    "numbers under any headings": (
        "p,q,r,s\n11,12,5,7\n12,13,6,8\n13,11,7,9\n11,13,2,1\n14,13,2,1\n",
        "11>12:5 12>13:6 13>11:7 11>13:2 14>13:2",
    ),
    "padding": (" " * 1500 + "0 1\n0 0\n", "1>2"),
    "names that start like GML": (
        "".join(f"version{n},version{n + 1}\n" for n in range(30)),
        " ".join(f"version{n}>version{n + 1}" for n in range(30)),
    ),
    "a quoted name is never edited": ('Source,Target\n"x[,1]",b\n```c,d\n', "x[,1]>b ```c>d"),
    "headings of its own": (
        "Node1,Node2,Strength,LinkType\n101,102,3,advice\n102,103,1,work\n103,101,2,work\n",
        "101>102:3 102>103 103>101:2",
    ),
    "the ends after other columns": (
        "year,seller,buyer,tons\n2020,a,b,5\n2021,b,c,7\n",
        "a>b:5 b>c:7",
    ),
    "times called start and end": ("who,whom,start,end\na,b,1,2\nb,c,2,3\n", "a>b b>c"),
    "the ends in another order": ("Weight,To,From\n2,b,a\n3,c,b\n", "a>b:2 b>c:3"),
    "Weight before Count": ("Source,Target,Count,Weight\na,b,7,2\n", "a>b:2"),
    "roles as headings": ("Employee,Manager\nAnn,Bob\nCy,Bob\n", "Ann>Bob Cy>Bob"),
    "headings unlike the names": ("Pupil,Pal\np1,p2\np2,p3\np3,p4\n", "p1>p2 p2>p3 p3>p4"),
    "an empty first column": (",Source,Target\n,a,b\n,b,c\n", "a>b b>c"),
    "a header of two rows": ("Who,,How\nSource,Target,Weight\na,b,2\n", "a>b:2"),
    "Gephi's mixed edges": ("Source,Target,Type\na,b,Directed\nb,c,Undirected\n", "a>b b>c c>b"),
    "a comma in a name is no decimal mark": (
        'Source,Target,Weight\n"1,5",b,1.234\n',
        "1,5>b:1.234",
    ),
    "Gephi's mutual edges": ("Source,Target,Type\na,b,Directed\nb,c,Mutual\n", "a>b b>c c>b"),
    "tags": ("#a #b\n#b c\n", "#a>#b #b>c"),
    "a size line above edges": ("4 2\n1 2 5\n2 3 7\n", "1>2:5 2>3:7 4"),
    "MatrixMarket's size line": ("5 5 4\n1 2 1\n2 3 1\n3 4 1\n4 1 2\n", "1>2 2>3 3>4 4>1:2 5"),
    "dashes": ("A-B\nB-C\nC-D\n", "A-B B-C C-D"),
    "spaced dashes and weights": ("Roads\nA - B: 3\nB - C (2)\nC - A 1\n", "A-B:3 B-C:2 C-A"),
    "chains and backward arrows": ("a -> b -> c\nd <- a\n", "a>b b>c a>d"),
    "spaces and decimal commas": ("0 2,5\n0,5 0\n", "1>2:2.5 2>1:0.5"),
    "rows that end in a semicolon": ("0 1 0;\n0 0 1;\n0 0 0\n", "1>2 2>3"),
    "ends in longer headings": ("day,user_to,user_from\n1,b,a\n2,c,b\n", "a>b b>c"),
    "a weight's heading over numbers": ("a,b,cost\n1,2,5\n2,3,6\n3,1,7\n", "1>2:5 2>3:6 3>1:7"),
    "a flow network": ("s,1,5\n1,2,3\n2,t,4\n", "s>1:5 1>2:3 2>t:4"),
    "numbers above only": ("1,2,3\n0,1,0\n0,0,1\n0,0,0\n", "1>2 2>3"),
    "numbers beside only": ("1,0,1,0\n2,0,0,1\n3,0,0,0\n", "1>2 2>3"),
    "a column of totals": (",a,b,Sum\na,0,2,2\nb,3,1,4\n", "a>b:2 b>a:3 b>b"),
    "a node called all, tied to all": (
        ",a,b,all\na,0,1,1\nb,1,0,1\nall,1,1,0\n",
        "a-b a-all b-all",
    ),
    "DIMACS": ("c a path\np edge 4 2\ne 1 2\ne 2 3\n", "1-2 2-3 4"),
    "TSPLIB": (
        "NAME : t\nTYPE : HCP\nDIMENSION : 3\nEDGE_DATA_FORMAT : EDGE_LIST\n"
        "EDGE_DATA_SECTION\n1 2\n2 3\n-1\nEOF\n",
        "1-2 2-3",
    ),
    "Pajek": ('*Vertices 3\n1 "a"\n2 "b"\n3 "c"\n*Arcs\n1 2 2.5\n', "a>b:2.5 c"),
    "DOT": ("graph { a -- b [weight=3]; c }", "a-b:3 c"),
}


@pytest.mark.parametrize(("text", "edges"), TABLES.values(), ids=TABLES)
@pytest.mark.parametrize(
    "saved",
    [
        str.encode,
        lambda text: gzip.compress(text.encode()),
        lambda text: text.replace("\r", "").replace("\n", "\r\n").encode("utf-16"),
    ],
    ids=["plain", "gzip", "windows"],
)
def test_table(tmp_path, text, edges, saved):
    (tmp_path / "m.txt").write_bytes(saved(text))
    check(linkgraph.load(tmp_path / "m.txt"), edges)


def test_labels_with_spaces(run):
    exported = run("export", "-", stdin='"Hall A" "Hall B"\n"Hall A" 0 1\n"Hall B" 0 0\n')
    assert json.loads(exported.stdout)["edges"] == [{"source": "Hall A", "target": "Hall B"}]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("0,1,0,0\n1,0,1,0\n0,1,0\n0,0,1,0\n", "line 3"),
        ("0,1,0,0\n1,0,one,0\n0,1,0,1\n0,0,1,0\n", "line 2, column 3: 'one'"),
        ("0 1 0 0 1\n1 0 1 0 0\n0 1 0 1 0\n0 0 1 0 1\n", "square"),
        (",a,a\na,0,1\nb,1,0\n", "repeated"),
        ("", "empty"),
        ("<!doctype html><p>a page", "folder"),
        ("graph {\na -- ;\n}", "line 2"),
        ('01\n0"B"\n"A" 100\n', "line 2"),
        ("Source,Target,Weight\na,b,1e308\na,b,1e308\n", "weights from 'a' to 'b'"),
        ("Source,Target,Weight\na,b,1e999\n", "line 2, column 3"),
        ("Source,Target\n", "no edge"),
        ('Source,Target\n"a,b\n', "never closed"),
        ("1.0e+03 *\n0 1.2\n1.2 0\n", "writematrix"),
        ("p edge 2 1\ne 1 5\n", "line 2"),
    ],
)
def test_a_bad_table_is_refused_with_its_place(run, text, message):
    Path("m.csv").write_text(text)
    error = run("info", "m.csv", code=2).stderr
    assert "m.csv" in error and message in error


@pytest.mark.parametrize(
    ("options", "edges"),
    [
        ({"transpose": True}, "2>1:2 1>2:3 3>2"),
        ({"undirected": "either"}, "1-2:3 2-3"),
        ({"undirected": "both"}, "1-2:2 3"),
        ({"unweighted": True}, "1>2 2>1 2>3"),
        ({"keep_zeros": True}, "1>2:2 2>1:3 2>3 3>1:0"),
    ],
)
def test_flags(tmp_path, options, edges):
    (tmp_path / "m.txt").write_text("- 2 -\n3 - 1\n0 - -\n")
    check(linkgraph.load(tmp_path / "m.txt", **options), edges)


def test_one_way_pairs_are_named(run):
    assert "2 -> 3" in run("info", "-", stdin="0 1 0\n1 0 1\n0 0 0\n").stderr


@pytest.mark.parametrize(
    ("text", "hint"),
    [
        ("1,2,0.5\n2,3,1.5\n3,1,2\n", "--input-format edges"),
        ("pupil,pal\nann,bob\nbob,cy\n", "--labels columns skips line 1"),
        ("a,b,2\nb,c,\nc,d,3\nd,a,1\n", "1 blank weight taken as 1"),
    ],
)
def test_a_doubtful_reading_is_stated(run, text, hint):
    assert hint in run("info", "-", stdin=text).stderr


def test_weights_that_lose_digits_get_a_warning(run):
    assert "rounded" in run("export", "-", stdin=f"a,b,{2**53 + 1}\nb,c,2\n").stderr
    assert "rounded" not in run("export", "-", stdin=f"a,b,{2**53 - 1}\nb,c,2\n").stderr
