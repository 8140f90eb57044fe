import tomllib

import pytest

import holdem_lab as hl
from holdem_lab.support.files import read_toml
from holdem_lab.support.notices import Notice
from holdem_lab.support.toml_text import MAX_NESTING


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "typed.toml").write_text(text, encoding="utf-8")
        return read_toml(tmp_path / "typed.toml")

    return read


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ('a =\xa0 "bold"', "bold"),
        ("a\u200b\u3000= “it's #1”", "it's #1"),
        ("a = [‘x’, „y“]", ["x", "y"]),
        ("a = [.3, -.25, −1]", [0.3, -0.25, -1]),
        ("a = 1,000,000  # deals", 1_000_000),
        ("a = {b = 1,500, c = 2}", {"b": 1500, "c": 2}),
        ('a = ["“x”\xa0.3 = 1,000", .5]', ["“x”\xa0.3 = 1,000", 0.5]),
    ],
)
def test_a_slip_with_one_meaning_is_read_and_text_in_quotes_is_left_alone(read, text, value):
    assert read(text) == {"a": value}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('name = "bold”', r"right double quotation mark '”' \(U\+201D\)"),
        ("bluff ＝ 0.3", "fullwidth equals sign"),
        ("bluff = 0,3", "comma in a number"),
        ("bluff = 0,125", "comma in a number"),
        (r'out = "C:\Users\me"', "backslash"),
        ("bots = [1,", "breaks off"),
    ],
)
def test_any_other_slip_is_refused_with_its_line_and_its_cause(read, line, cause):
    with pytest.raises(hl.InputError, match=f"typed.toml: is not valid TOML: line 2, .*{cause}"):
        read(f"seed = 1\n{line}\n")


@pytest.mark.parametrize("suffix", [".toml", ".phh", ".phhs"])
@pytest.mark.parametrize(
    "shape", ["{key} = 1", "[{key}]", "x = {{{key} = 1}}", "{quoted} = 1", "{pasted} = 1", "x = {lists}"]
)
def test_deep_nesting_never_reaches_the_parser(tmp_path, monkeypatch, suffix, shape):
    loads = tomllib.loads
    monkeypatch.setattr(tomllib, "loads", lambda text, **how: loads(text, **how) if "\xa0" in text else pytest.fail())
    keys = {"key": "a." * 20_000 + "a", "quoted": "\"a\" . 'b'." * 9 + "c", "pasted": "a\xa0." * 20_000 + "a"}
    path = tmp_path / f"deep{suffix}"
    path.write_text(shape.format(**keys, lists="[" * 17 + "]" * 17), encoding="utf-8")
    with pytest.raises(hl.InputError, match="deeper than the limit of 16 levels"):
        (read_toml if suffix == ".toml" else hl.read_phh)(path)


def test_nesting_up_to_the_limit_is_read_and_text_does_not_count(read):
    dots = "a." * 99 + "[" * 99
    text = f"{'.'.join('k' * MAX_NESTING)} = '{dots}' # {dots}\nx = {'[' * MAX_NESTING}{']' * MAX_NESTING}\n"
    text += f'y = """\n{dots}\\""" {dots}"""\nz = {[0.5] * 99}'
    assert read(text) == tomllib.loads(text)


@pytest.mark.parametrize("text", ["", "\ufeff\n", "# to do\n"])
@pytest.mark.parametrize("reader", [hl.profile, hl.run_experiment])
def test_a_file_that_sets_nothing_is_refused(tmp_path, reader, text):
    (tmp_path / "empty.toml").write_text(text, encoding="utf-8")
    with pytest.raises(hl.InputError, match=r"empty\.toml: is empty"):
        reader(tmp_path / "empty.toml")


def test_a_backslash_that_became_a_tab_makes_no_folder(tmp_path):
    (tmp_path / "run.toml").write_text('tournaments = 2\nout = "runs\\tuned"')
    with pytest.raises(hl.InputError, match=r"out: .*control character '\\t'.*write /"):
        hl.run_experiment(tmp_path / "run.toml")
    assert [path.name for path in tmp_path.iterdir()] == ["run.toml"]


def test_a_guessed_encoding_is_told_and_can_be_named(tmp_path):
    (tmp_path / "bot.toml").write_bytes('name = "Иван"'.encode("cp1251"))
    (tmp_path / "run.toml").write_bytes('tournaments = 1\nbots = {"Иван" = "ada", b = "maniac"}'.encode("cp1251"))
    with pytest.warns(Notice, match="guessed as cp1252.*Èâàí.*encoding="):
        hl.profile(tmp_path / "bot.toml")
    assert hl.profile(tmp_path / "bot.toml", encoding="cp1251").name == "Иван"
    assert hl.run_experiment(tmp_path / "run.toml", encoding="cp1251", jobs=1).bots == ("Иван", "b")


def test_a_name_may_hold_joined_emoji_but_nothing_that_steers_a_terminal(command):
    assert "Buti 👩\u200d🔧" in command("replay", "ada:name=Buti\xa0👩\u200d🔧", "maniac", "--hand", 0).stdout
    for wrong in ("\u200d", "a\u202eb", "a\x1b[0m", "a\nb"):
        with pytest.raises(hl.InputError, match="printable characters"):
            hl.profile("ada", name=wrong)
