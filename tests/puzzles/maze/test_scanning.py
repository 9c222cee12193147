"""Mazes in PNG files, against the rooms that they were drawn from."""

import networkx as nx
import numpy as np
import pytest
from lxml import etree
from mazes import Painter, random_rooms
from PIL import Image, ImageColor, ImageDraw

from linkgraph import InputError, LimitError, fill_contour, solve_maze

CLEAR = (0, 0, 0, 0)
PAINTERS = {
    "thin walls": Painter(),
    "hairlines": Painter(wall=1, room=19, margin=10, mode="P"),
    "a pixel to a cell": Painter(wall=1, room=1),
    "blocks": Painter(wall=6, room=6, margin=6),
    "thick walls": Painter(wall=9, room=4, margin=20),
    "smoothed": Painter(wall=4, room=31, margin=17, smooth=2.3),
    "transparent": Painter(wall=5, room=25, margin=9, smooth=1.7, ground=CLEAR, mode="RGBA"),
    "white on nothing": Painter(margin=5, ink="white", ground=CLEAR, mode="RGBA"),
    "white on black": Painter(margin=12, ink="white", ground="#101018"),
    "blue on cream": Painter(wall=3, margin=8, ink="#2050c0", ground="#fff8e0"),
    "titled": Painter(margin=16, title="A maze for you"),
}
MAZES = [random_rooms(seed, doors=doors) for seed in (0, 1, 4) for doors in (True, False)]


@pytest.fixture
def solve(tmp_path):
    def solve(image, **options):
        image.save(tmp_path / "maze.png")
        return solve_maze(tmp_path / "maze.png", **options)

    return solve


@pytest.mark.parametrize("style", PAINTERS)
def test_a_route_of_pixels_passes_through_the_rooms(solve, style):
    painter = PAINTERS[style]
    for rooms in MAZES:
        route = solve(painter.draw(rooms))
        if rooms.steps is None:
            assert route is None
            continue
        passed = painter.rooms_along(route, rooms)
        assert (passed[0], passed[-1]) == (rooms.start, rooms.finish)
        assert nx.is_path(rooms.graph, passed)
        if painter.room == 1:
            assert len(route) - 1 == 2 * rooms.steps + 2 * rooms.has_doors


def test_a_round_maze(solve):
    image = Image.new("L", (200, 200), 255)
    for radius, gap in (90, 270), (70, 90), (50, 270), (30, 0):
        box = (100 - radius, 100 - radius, 100 + radius, 100 + radius)
        half = 500 / radius
        ImageDraw.Draw(image).arc(box, gap + half, gap - half, fill=0, width=2)
    with pytest.raises(InputError, match="has 1 door"):
        solve(image)
    route = np.array(solve(image, finish=(100, 100)))
    assert route[0, 0] < 15 and route[:, 0].max() > 165


def test_an_arrow_outside_points_to_its_door(solve):
    painter, rooms = Painter(margin=30), MAZES[2]
    image = painter.draw(rooms)
    x = painter.edge(2 * rooms.finish[1] - 1) + 7
    ImageDraw.Draw(image).regular_polygon((x, image.height - 15, 8), 3, fill="green")
    passed = painter.rooms_along(solve(image), rooms)
    assert (passed[0], passed[-1]) == (rooms.finish, rooms.start)


def test_the_drawn_route_keeps_to_the_middle_of_the_corridors(run, run_json):
    painter, rooms = Painter(wall=2, room=15, margin=5), MAZES[2]
    image = painter.draw(rooms)
    image.save("maze.png")
    assert "steps of one pixel" in run("maze", "maze.png", "-o", "route.svg").stdout
    svg = etree.parse("route.svg")
    scale = float(svg.getroot().get("width")) / image.width
    points = [point.split(",") for point in svg.find(".//{*}polyline").get("points").split()]
    corners = np.array(points, float) / scale
    assert (np.round(corners[1:-1] - painter.edge(1), 1) % 17 == 7.5).any(axis=1).all()
    assert np.abs(np.diff(corners, axis=0)).sum() >= run_json("maze", "maze.png")["steps"]


def test_what_a_picture_does_not_say_is_asked_for(run):
    Painter(marks=("white", "white"), margin=9).draw(MAZES[1]).save("closed.png")
    assert "give --from and --to" in run("maze", "closed.png", code=2).stderr
    run("maze", "closed.png", "--from", "15,15", "--to", "30,30")
    outside = run("maze", "closed.png", "--from", "1,1", "--to", "30,30", code=2)
    assert "outside the maze" in outside.stderr
    Painter().draw(MAZES[4]).save("cut.png")
    assert "--invert" in run("maze", "cut.png", code=1).stderr
    Image.new("RGB", (9, 9)).save("black.png")
    assert "all of one colour" in run("maze", "black.png", code=2).stderr


def test_light_walls_are_seen_or_asked_for(solve):
    painter = Painter(wall=1, room=1, ink="white", ground="black")
    with_doors, closed = MAZES[2:4]
    assert len(solve(painter.draw(with_doors))) - 1 == 2 * with_doors.steps + 2
    assert len(solve(painter.draw(closed))) - 1 == 2 * closed.steps
    thick = Painter(wall=9, room=3, ink="white", ground="black")
    assert solve(thick.draw(closed), invert=True) == solve(Painter(wall=9, room=3).draw(closed))


def test_a_frame_and_a_black_arrow_are_no_walls(solve):
    painter, rooms = Painter(margin=30), MAZES[2]
    image = painter.draw(rooms)
    plain = solve(image)
    x = painter.edge(2 * rooms.start[1] - 1) + 7
    ImageDraw.Draw(image).line((x, 10, x, 35), "black", 3)
    ImageDraw.Draw(image).rectangle((0, 0, image.width - 1, image.height - 1), outline="black")
    assert solve(image) == plain


def test_scattered_obstacles_have_no_outer_wall(solve):
    free = np.random.default_rng(1).random((30, 40)) > 0.25
    pixels = np.where(free[..., None], np.uint8([255, 255, 255]), np.uint8(0))
    pixels[0, 0], pixels[-1, -1] = (0, 255, 0), (255, 0, 0)
    route = solve(Image.fromarray(pixels.repeat(5, axis=0).repeat(5, axis=1)))
    assert (route[0], route[-1]) == ((3, 3), (148, 198))


def plotted(tiles, *, frame):
    """On a white page, with a tick, a label and a colour bar; 30 pixels from the top left."""
    page = Image.new("RGB", (tiles.width + 70, tiles.height + 60), "white")
    page.paste(tiles, (30, 30))
    if frame:
        pen, right, bottom = ImageDraw.Draw(page), tiles.width + 30, tiles.height + 30
        pen.rectangle((29, 29, right, bottom), outline="black")
        pen.line((25, 50, 29, 50), "black")
        pen.text((5, 45), "2.5", "black")
        pen.rectangle((right + 12, 29, right + 22, bottom), "grey", "black")
    return page


@pytest.mark.parametrize(
    ("ink", "ground", "frame"),
    [
        ("black", "white", True),
        ("white", "black", True),
        ("#fde725", "#440154", True),
        ("#fde725", "#440154", False),
    ],
)
def test_a_plot_is_read_as_its_tiles_alone(solve, ink, ground, frame):
    for rooms in MAZES[2:4]:
        plain = solve(Painter(wall=8, room=8).draw(rooms))
        tiles = Painter(wall=8, room=8, ink=ink, ground=ground).draw(rooms)
        route = solve(plotted(tiles, frame=frame))
        assert len(route) == len(plain)
        assert route[0] == (plain[0][0] + 30, plain[0][1] + 30)


def test_lines_in_a_plot_are_walls_but_for_its_frame(solve):
    lines = Painter(margin=10).draw(MAZES[2])
    assert len(solve(plotted(lines, frame=True))) == len(solve(lines))


@pytest.mark.parametrize("color", ["black", "silver"])
def test_a_grid_that_is_ruled_over_the_tiles_is_no_wall(solve, color):
    painter = Painter(wall=10, room=10, ink="#282828")
    for rooms in MAZES[2], MAZES[3], MAZES[5]:
        image = painter.draw(rooms)
        pixels = np.array(image)
        pixels[::10] = pixels[:, ::10] = ImageColor.getrgb(color)
        route = solve(Image.fromarray(pixels))
        if rooms.steps is None:
            assert route is None
        else:
            assert len(painter.rooms_along(route, rooms)) - 1 == rooms.steps


@pytest.mark.parametrize("tile", [1, 6])
def test_tiles_without_an_outer_wall_have_corridors_along_the_edge(solve, tile):
    painter = Painter(wall=tile, room=tile)
    for rooms in MAZES[1], MAZES[3]:
        image = painter.draw(rooms)
        inner = image.crop((tile, tile, image.width - tile, image.height - tile))
        assert len(solve(inner)) == len(solve(image))


def test_a_huge_picture_is_refused_before_it_is_unpacked(tmp_path):
    Image.new("1", (8001, 8000)).save(tmp_path / "huge.png", compress_level=1)
    with pytest.raises(LimitError, match="limit of 36,000,000"):
        solve_maze(tmp_path / "huge.png")
    with pytest.raises(LimitError, match="limit of 64,000,000"):
        fill_contour(tmp_path / "huge.png", (1, 1))
    with pytest.raises(LimitError, match="limit of 50,000,000"):
        solve_maze(tmp_path / "huge.png", max_cells=50_000_000)


def test_light_walls_on_a_dark_page_are_not_walked_along(solve, run):
    painter = Painter(wall=3, room=3, margin=3, ink="white", ground="black")
    passed = painter.rooms_along(solve(painter.draw(MAZES[1])), MAZES[1])
    assert nx.is_path(MAZES[1].graph, passed)
    Painter(wall=3, room=3).draw(MAZES[1]).save("even.png")
    assert "read the dark pixels as walls" in run("maze", "even.png").stderr


def test_an_outer_wall_round_an_island_is_no_frame(solve):
    rows = ["#########", "#  #    #", "#S # ## #", "#  #    #", "#    ## #", "#  #   F#", "#" * 9]
    colors = {"#": (0, 0, 0), " ": (255, 255, 255), "S": (0, 255, 0), "F": (255, 0, 0)}
    route = solve(Image.fromarray(np.uint8([[colors[sign] for sign in row] for row in rows])))
    assert (route[0], route[-1]) == ((3, 2), (6, 8))
