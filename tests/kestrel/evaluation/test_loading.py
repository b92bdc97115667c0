import pytest

from kestrel.evaluation.loading import MAX_FILE_BYTES, JourneyError, load_cases

HELLO = 'steps = [{ say = "Hello" }]\n'


@pytest.mark.parametrize(
    ("body", "complaint"),
    [
        ("", "journeys[1].steps: Field required"),
        ("steps = []", "journeys[1].steps: Tuple should have at least 1"),
        ('steps = [{ say = "Hi", cite = [] }]', "journeys[1].steps[1].cite: Extra inputs"),
        ('steps = [{ say = "Hi" }, { say = "Hi", press = "confirm" }]', "steps[2]: a step needs exactly one"),
        ('steps = [{ wait_minutes = 1, outcome = "asked" }]', "steps[1]: outcome needs a reply"),
        ("steps = [{ wait_minutes = 1 }]", "the customer say something"),
        ('steps = [{ say = " " }]', "steps[1].say: The message is empty"),
        ('steps = [{ say = "' + "a" * 1001 + '" }]', "steps[1].say: A message can have up to 1,000"),
        ("steps = [" + '{ say = "Hi" },' * 51 + "]", "steps: Tuple should have at most 50"),
        ('steps = [{ say = "Hi", no_tools = ["book"] }]', "no_tools[1]: there is no tool 'book'"),
        ('steps = [{ say = "Hi", cites = ["POL-1"] }]', "cites[1]: there is no clause 'POL-1'"),
        ('steps = [{ say = "Hi", figures."loan.emu" = 1 }]', "there is no fact role 'loan.emu'"),
        ('steps = [{ say = "Hi", figures."loan.emi" = 1.005 }]', "figures: loan.emi holds money"),
        ('steps = [{ say = "Hi", figures.loan.emi = 1 }]', "figures: put each role in quotes"),
        ('steps = [{ say = "Close {other}" }]', "'other' is not among its loans"),
        ("steps = [{ publish = { lock_in = 9 } }]", "steps[1].publish.lock_in: Extra inputs"),
        ('steps = [{ faults = "some" }]', "steps[1].faults: Input should be"),
        (HELLO + 'strangers_loans = ["yacht"]', "journeys[1].strangers_loans: there is no loan 'yacht'"),
        (HELLO + "end.outstanding.other = 1", "'other' is not among its loans"),
        (HELLO + '[[journeys]]\nname = "one"\n' + HELLO, "journeys[2].name: 'one' is used twice"),
        (HELLO + '[loans.bad]\nrate_type = "fixed"', "loans.bad.principal: Field required"),
        ("steps = [", "cannot be read as TOML"),
        ("steps = " + "[" * 5000, "cannot be read as TOML"),
        ("#" * MAX_FILE_BYTES, "at most 256 KiB"),
    ],
    ids=lambda text: text[:30],
)
def test_a_bad_file_is_refused_with_its_name_and_the_field(write, body, complaint):
    with pytest.raises(JourneyError, match=r"mine\.toml") as refusal:
        load_cases(write(body))
    assert complaint in str(refusal.value)


def test_a_folder_without_journeys_is_refused(tmp_path):
    with pytest.raises(JourneyError, match=r"no \.toml file"):
        load_cases(tmp_path)
    with pytest.raises(JourneyError, match="not a folder"):
        load_cases(tmp_path / "missing")


def test_only_takes_topics_and_journeys():
    chosen = load_cases(only=["limits", "lock_in", "consent/no_in_words"])
    assert {case.name for case in chosen if case.topic != "limits"} == {"refusals/lock_in", "consent/no_in_words"}
    assert "limits/outage_with_a_ticket" in [case.name for case in chosen]
    with pytest.raises(JourneyError, match="no journey or topic 'limit'"):
        load_cases(only=["limits", "limit"])
