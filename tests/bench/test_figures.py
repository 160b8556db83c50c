from bench.figures import Figures


def test_a_key_is_the_median_of_the_ratios_of_each_round():
    figures = Figures()
    for ours, theirs in [(100, 100), (200, 50), (900, 300)]:
        figures.add("tables", "fraylog", commands_per_second=ours)
        figures.add("tables", "boardgameio", commands_per_second=theirs)
    result = figures.as_json()
    assert result["tables_vs_boardgameio"] == 3
    assert result["spread"]["tables_vs_boardgameio"] == {"median": 3, "min": 1, "max": 4}
    assert figures.table_of_keys().endswith("met")


def test_the_seek_that_grows_most_is_the_one_that_counts():
    figures = Figures()
    figures.add("seek", "short", past_round_ms=1, undo_ms=2, join_ms=50)
    figures.add("seek", "long", past_round_ms=1, undo_ms=6, join_ms=60)
    assert figures.as_json()["seek_growth"] == 3
    assert figures.table_of_keys().endswith("missed")


def test_a_key_with_no_second_side_is_the_median_of_its_measure():
    figures = Figures()
    for stored in (900, 1_200, 1_100):
        figures.add("storage", "fraylog", redis_bytes_per_attack=stored)
    assert figures.as_json()["bytes_per_attack"] == 1_100
    assert figures.table_of_keys().endswith("1,000 or less   missed")


def test_a_key_with_one_side_unmeasured_is_left_out():
    figures = Figures()
    figures.add("audience", "fraylog", deliveries_per_second=90)
    figures.add("audience", "floor", deliveries_per_second=100)
    assert figures.as_json()["audience_vs_floor"] == 0.9
    assert "audience_vs_boardgameio" not in figures.as_json()


def test_a_figure_that_kept_the_generator_busy_is_named():
    figures = Figures()
    figures.add("tables", "fraylog", generator_cpu=0.3)
    figures.add("tables", "floor", generator_cpu=0.97)
    assert figures.as_json()["generator_saturated"] == ["tables/floor"]
