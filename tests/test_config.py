import tomllib

import pytest
from helpers import CONFIGS, SMALL, build, write
from hypothesis import given
from hypothesis import strategies as st

from pipeline.config import load_config
from pipeline.core.errors import InputError

HARD = "[lots.tiers.hard]\ncount = 5\n"
SETS = "[tetravex.tiers.easy]\ncount = 5\n"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("sead = 1", "sead is not a known key; did you mean seed?"),
        ("[lots.search]\nbudget = 1", "lots.search.budget is not a known key"),
        ("[lots.tiers.easy]\ncount = -1", "lots.tiers.easy.count is -1"),
        ("[lots.tiers.easy]\ncount = true", "lots.tiers.easy.count is True"),
        ("[lots.tiers.mine]\ncount = 1", "lots.tiers.mine.min_par is missing"),
        (HARD + "min_par = 52", "lots.tiers.hard.min_par asks for par 52, which is over 51"),
        (HARD + "max_par = 29", "lots.tiers.hard.max_par is 29"),
        (HARD + "distinct_pars = 6", "lots.tiers.hard.distinct_pars is 6"),
        (HARD + "at_least = [{count = 6, min_par = 41}]", "lots.tiers.hard.at_least[0].count is 6"),
        (HARD + "tags = ['red_revers']", "hard.tags has 'red_revers'; choose among red_reverses"),
        (HARD + "tags = ['cars_only']\nwithout_tags = ['cars_only']", "which tags asks for"),
        (HARD + "min_vehicles = 9\nmax_vehicles = 8", "hard.min_vehicles is 9"),
        (HARD + "order = 'random'", "must be one of rising, shuffled"),
        (HARD + "hardest = 'yes'", "write true or false"),
        (HARD + "hardest = true\ndistinct_pars = 2", "has no meaning"),
        ("lots.twins = 'no'", "must be one of allow, avoid, never"),
        (
            "[lots.tiers.easy]\ncount = 9\nmin_par = 1",
            "lots.tiers.easy.min_par asks for par 1, and no such",
        ),
        ("lots.width = 9", "lots.width is 9"),
        ("lots.exit_row = [3, 7]", "lots.exit_row is 7"),
        ("lots.walls = 3", "lots.walls is 3"),
        ("lots = 3", "lots must be a table"),
        ("tetravex.symbols = 27", "tetravex.symbols is 27"),
        (SETS + "sizes = {7x2 = 1}", "tetravex.tiers.easy.sizes.7x2 is no size"),
        (SETS + "grade = 'hard'", "tetravex.tiers.easy.grade must be easy"),
        ("lots.tiers = {}\ntetravex.tiers = {}", "ask for no level"),
        ("My pack\nseed = 1", "line 1"),
    ],
)
def test_a_bad_config_is_refused_by_its_key_before_any_work(tmp_path, text, message):
    result = build(tmp_path, config=write(tmp_path / "bad.toml", text))
    assert result.exit_code == 2
    assert message in result.stderr
    assert not (tmp_path / "work").exists()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_a_config_as_people_save_it(tmp_path, encoding):
    text = "# Für später\n\n" + SMALL.read_text().upper().replace(" = ", "\t=  ")
    saved = write(tmp_path / "saved.toml", text.replace("\n", " \r\n"), encoding)
    assert load_config(saved) == load_config(SMALL)


@pytest.mark.parametrize("line", ["{} = 1", "[{}]", "[[{}]]", "x = {{{} = 1}}"])
@pytest.mark.parametrize("part", ["a", " a\t", '"a.#\\""', "'='", '""'])
def test_a_key_of_too_many_parts_is_refused_before_it_is_parsed(tmp_path, line, part):
    def config(parts):
        return write(tmp_path / "deep.toml", "seed = 1\n" + line.format(".".join([part] * parts)))

    with pytest.raises(InputError, match="not a known key"):
        load_config(config(16))
    with pytest.raises(InputError, match="line 2 has a key of more than 16 parts"):
        load_config(config(17))


def test_too_many_dotted_keys_are_refused_before_they_are_parsed(tmp_path):
    text = "".join(f"[key{number}{'.a' * 10}]\n" for number in range(5001))
    with pytest.raises(InputError, match="more than 50,000 dots"):
        load_config(write(tmp_path / "wide.toml", text))


def test_a_row_of_dots_in_a_comment_is_no_key(tmp_path):
    assert load_config(write(tmp_path / "ruled.toml", f"# {'.' * 99}\nseed = 5")).seed == 5


def test_the_default_config_is_the_file():
    assert load_config() == load_config(CONFIGS / "default.toml")


def test_a_band_is_shared_evenly_and_sizes_by_their_shares(tmp_path):
    text = "lots.tiers.easy.count = 7\n" + SETS + "sizes = {2x2 = 1, 3x3 = 3}"
    lots, sets = load_config(write(tmp_path / "shares.toml", text)).generators.values()
    assert [(q.low, q.count) for q in lots.tiers[0].quotas[:5]] == [
        *((6, 2), (7, 2), (8, 1), (9, 1), (10, 1))
    ]
    assert [(str(q.size), q.count) for q in sets.tiers[0].quotas] == [("2x2", 1), ("3x3", 4)]


@given(st.data())
def test_no_value_in_any_key_is_a_traceback(tmp_path, data):
    lines = (CONFIGS / "default.toml").read_text().splitlines()
    at = data.draw(st.sampled_from([at for at, line in enumerate(lines) if " = " in line]))
    value = data.draw(
        st.sampled_from(["-1", "1e400", "nan", "''", "[]", "[1]", "{}", "{a=1}", "[{}]"])
    )
    lines[at] = f"{lines[at].split()[0]} = {value}"
    tomllib.loads("\n".join(lines))
    try:
        config = load_config(write(tmp_path / "odd.toml", "\n".join(lines)))
    except InputError as error:
        message = str(error)
    else:
        assert config.generators
        return
    assert lines[at].split()[0] in message
