import random
import re
import string

import pytest

from servicing.payments.spelling import Kind, Problem, read_identifiers, shape_problem, spell_ifsc

IFSC, ACCOUNT, UPI = Kind
EARLIER = {IFSC: "HDSC0001275", ACCOUNT: "50100098761842", UPI: "mina.k@okhdfc"}


def outcome(message, earlier=(), asked=None):
    read = read_identifiers(message, {kind: EARLIER[kind] for kind in earlier}, asked)
    return {kind: spelt.problem or spelt.value for kind, spelt in read.items()}


@pytest.mark.parametrize(
    "message",
    [
        "hdfc0001234",
        "Send 5000 to Rakesh, IFSC: HDFC0001234.",
        "HDFC 0001234 I think",
        "HDFC0001234 5000",
        "HDFCO001234",
        "H D F C triple zero one two three four",
        "H.D.F.C. zero zero zero 1-2-3-4",
        "it is a H D F C zero zero zero twelve thirty four",
        "H D F C oh double zero 1 2 3 4, do it now",
        "hotel delta foxtrot charlie zero zero zero one two three four",
        "H for Hyderabad D as in Delhi F for Faridabad C like Chennai 0001234",
        "H D Faridabad wala F C shunya shunya shunya ek do teen char hai, bhej do",
        "एच डी एफ सी शून्य शून्य शून्य एक दो तीन चार",
        "HDFC०००१२३४",
        "H D S as in Surat… no, F as in Faridabad, C 0 0 0 1 2 3 4",
        "H D S C, sorry, H D F C triple zero one two three four",
        "H D F C 0 0 0 1 2 3 5, no, 4",
        "SBIN0004321, no wait, HDFC0001234",
        "HDSC0001234, sorry, F not S",
        "HDFC0001234 not HDFC0001235",
    ],
)
def test_an_ifsc_is_read_however_it_is_given(message):
    assert outcome(message) == {IFSC: "HDFC0001234"}


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ("account number 501000987", {ACCOUNT: "501000987"}),
        ("a/c no. 5010 0098 7618 42 Rs 500", {ACCOUNT: "50100098761842"}),
        ("account 50100098761842, 5000", {ACCOUNT: "50100098761842"}),
        ("account 5010 0098 7618 42 5000 rupees", {ACCOUNT: "50100098761842"}),
        ("send 5000 50100098761842 HDFC0001234", {ACCOUNT: "50100098761842", IFSC: "HDFC0001234"}),
        ("account five oh one triple zero double five one two", {ACCOUNT: "5010005512"}),
        ("account is five oh one triple zero double five one two five thousand", {ACCOUNT: "5010005512"}),
        ("खाता संख्या ५०१०००९८७६", {ACCOUNT: "5010009876"}),
        ("account 5 0 1 3 no 4 7 7 8 9 2 6", {ACCOUNT: "5014778926"}),
        ("account 9876543210", {ACCOUNT: "9876543210"}),
        ("pay Meena.K@OKHDFC.", {UPI: "meena.k@okhdfc"}),
        ("9876543210@ybl", {UPI: "9876543210@ybl"}),
        ("send 500 to meena at okhdfc", {UPI: "meena@okhdfc"}),
        ("send five hundred rupees to meena dot k nine two at ok hdfc bank", {UPI: "meena.k92@okhdfcbank"}),
        ("her UPI ID is m e e n a at the rate s b i", {UPI: "meena@sbi"}),
        ("victor underscore 7 at ybl", {UPI: "victor_7@ybl"}),
        ("nine eight seven six five four three two one zero at paytm", {UPI: "9876543210@paytm"}),
        ("mina@ybl, no, meena@ybl", {UPI: "meena@ybl"}),
    ],
)
def test_account_numbers_and_upi_ids_are_read(message, expected):
    assert outcome(message) == expected


@pytest.mark.parametrize(
    "message",
    [
        "Rakesh ko five thousand kar do, HDFC Baner wala",
        "send 100000000 to Rakesh at HDFC",
        "pay ₹12500000000",
        "transfer 12,50,00,00,000 rupees",
        "his number is 9876543210",
        "call +91 98765 43210",
        "919876543210",
        "my card is 4111 1111 1111 1111",
        "the account ending 1842",
        "account 1842",
        "write to meena@example.com",
        "loan HL0001234 is promotional",
        "SEND 0500 TO RAKESH",
        "what is an IFSC code",
        "pay on 05-01-2027 500",
    ],
)
def test_amounts_phone_numbers_and_names_are_not_identifiers(message):
    assert outcome(message) == {}


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ("HDFC000123", {IFSC: Problem.IFSC_LENGTH}),
        ("H D F C zero triple zero one two three four", {IFSC: Problem.IFSC_LENGTH}),
        ("HDFC1001234", {IFSC: Problem.IFSC_ZERO}),
        ("IFSC HD4C0001234", {IFSC: Problem.IFSC_BANK}),
        ("H D S as in Faridabad C 0001234", {IFSC: Problem.LETTER_AND_WORD}),
        ("H D S C 0 0 0 1 2 3 4, no, F as in Faridabad", {IFSC: Problem.TWO_PLACES}),
        ("HDFC0001234 or SBIN0004321", {IFSC: Problem.SEVERAL}),
        ("account 1234567", {ACCOUNT: Problem.ACCOUNT_SHAPE}),
        ("account 1234567890123456789", {ACCOUNT: Problem.ACCOUNT_SHAPE}),
        ("account 50100O98761X42", {ACCOUNT: Problem.ACCOUNT_SHAPE}),
        ("account 5 0 1 0 0 0 9 1 8 4 2, no, 1 8 4 3", {ACCOUNT: Problem.TWO_PLACES}),
        ("UPI ID meena@example.com", {UPI: Problem.UPI_SHAPE}),
        ("pay meena sharma at okhdfc", {UPI: Problem.SEVERAL}),
    ],
)
def test_what_is_malformed_or_in_doubt_has_a_reason_and_no_value(message, expected):
    assert outcome(message) == expected
    assert not any(spelt.value for spelt in read_identifiers(message).values())


def test_a_value_that_was_asked_for_needs_no_label():
    assert outcome("9876543210", asked=ACCOUNT) == {ACCOUNT: "9876543210"}
    assert outcome("it is 12345", asked=ACCOUNT) == {ACCOUNT: Problem.ACCOUNT_SHAPE}
    assert outcome("make it 15000", asked=ACCOUNT) == {}
    assert outcome("his mobile is 9876543210", asked=ACCOUNT) == {}
    assert outcome("abcd 0 123456", asked=IFSC) == {IFSC: "ABCD0123456"}
    assert outcome("meena at sbi", asked=UPI) == {UPI: "meena@sbi"}
    assert outcome("meena", asked=UPI) == {}


@pytest.mark.parametrize(
    ("message", "earlier", "expected"),
    [
        ("the last digit is 3, not 2", [ACCOUNT], {ACCOUNT: "50100098761843"}),
        ("No, the last digit is a three, not a two", [ACCOUNT, IFSC], {ACCOUNT: "50100098761843"}),
        ("aakhri digit do nahi teen hai", [ACCOUNT, IFSC], {ACCOUNT: "50100098761843"}),
        ("ends 1843", [ACCOUNT, IFSC], {ACCOUNT: "50100098761843"}),
        ("last four digits are one nine four two", [ACCOUNT], {ACCOUNT: "50100098761942"}),
        ("the second last digit of the account is 7", [ACCOUNT, IFSC], {ACCOUNT: "50100098761872"}),
        ("1843, not 1842", [ACCOUNT, IFSC], {ACCOUNT: "50100098761843"}),
        ("it's F not S", [ACCOUNT, IFSC], {IFSC: "HDFC0001275"}),
        ("not S as in Surat, F as in Faridabad", [IFSC], {IFSC: "HDFC0001275"}),
        ("S nahi, F", [IFSC], {IFSC: "HDFC0001275"}),
        ("the third letter is F", [ACCOUNT, IFSC], {IFSC: "HDFC0001275"}),
        ("change the S to F", [IFSC], {IFSC: "HDFC0001275"}),
        ("the IFSC ends in 6", [ACCOUNT, IFSC], {IFSC: "HDSC0001276"}),
        ("double e, not i", [UPI], {UPI: "meena.k@okhdfc"}),
        ("it is 3 not 0", [ACCOUNT], {ACCOUNT: Problem.TWO_PLACES}),
        ("the last digit is 3", [ACCOUNT, IFSC], {ACCOUNT: Problem.TWO_PLACES, IFSC: Problem.TWO_PLACES}),
        ("the last digit is 3, not 9", [ACCOUNT], {ACCOUNT: Problem.NO_SUCH_PLACE}),
        ("the last four digits are 843", [ACCOUNT], {ACCOUNT: Problem.NO_SUCH_PLACE}),
        ("F as in Surat, not S", [IFSC], {IFSC: Problem.LETTER_AND_WORD}),
        ("the last digit is 3 or 8", [ACCOUNT], {ACCOUNT: Problem.SEVERAL}),
        ("the first digit is 6 and the last digit is 3 or 8", [ACCOUNT], {ACCOUNT: Problem.SEVERAL}),
        ("F not S, and P not S", [IFSC], {IFSC: Problem.SEVERAL}),
        ("the last digit is not 2", [ACCOUNT], {ACCOUNT: Problem.NO_SUCH_PLACE}),
        ("yes, ending 1842", [ACCOUNT, IFSC], {}),
        ("I said fifteen, not fifty", [ACCOUNT, IFSC], {}),
        ("make it 5000 not 1000", [ACCOUNT, IFSC], {}),
        ("five thousand, not six", [ACCOUNT], {}),
        ("the first one", [ACCOUNT], {}),
        ("same as last month, 500", [ACCOUNT], {}),
        ("send 500 to the account ending 7777", [], {}),
    ],
)
def test_a_later_correction_applies_in_one_place_or_gives_a_question(message, earlier, expected):
    assert outcome(message, earlier) == expected


def test_both_observations_are_kept_with_the_correction():
    heard = read_identifiers("IFSC H D S as in Surat… no, F as in Faridabad C O 001234")[IFSC].heard
    assert [(each.words, each.value, each.is_correction) for each in heard] == [
        ("H D S as in Surat", "HDS", False),
        ("no, F as in Faridabad C O 001234", "HDFC0001234", True),
    ]
    assert "The letter O in fifth place was read as zero." in heard[1].notes


def test_an_ifsc_is_read_back_in_chunks():
    assert spell_ifsc("HDFC0001234") == "H D F C, 0, 0 0 1, 2 3 4"


NATO = re.findall(
    r"\S+",
    "alpha bravo charlie delta echo foxtrot golf hotel india juliet kilo lima mike november oscar papa "
    "quebec romeo sierra tango uniform victor whiskey x-ray yankee zulu",
)
ENGLISH = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
HINDI = ["shunya", "ek", "do", "teen", "char", "paanch", "chhe", "saat", "aath", "nau"]


def spoken(value, rng):
    said, at = [], 0
    while at < len(value):
        char = value[at]
        if char.isdigit():
            ways = [char, ENGLISH[int(char)], HINDI[int(char)], chr(0x966 + int(char))]
        else:
            word = NATO[string.ascii_uppercase.index(char)]
            ways = [char, word, f"{char} as in {word}", f"{char} for {word}"]
        if value[at : at + 2] == char * 2 and rng.random() < 0.5:
            said.append(f"double {rng.choice(ways[:2])}")
            at += 1
        else:
            said.append(rng.choice(ways))
        at += 1
    return " ".join(said)


def some_ifsc(rng):
    branch = [*rng.choices(string.digits * 6 + string.ascii_uppercase, k=5), rng.choice(string.digits)]
    return "".join([*rng.choices(string.ascii_uppercase, k=4), "0", *branch])


def test_whatever_is_spelt_reads_back_as_itself():
    rng = random.Random(8)
    for _ in range(150):
        ifsc, account = some_ifsc(rng), "".join(rng.choices(string.digits, k=rng.randint(9, 18)))
        message = f"account number {spoken(account, rng)} and IFSC {spoken(ifsc, rng)}"
        assert outcome(message) == {IFSC: ifsc, ACCOUNT: account}, message
        assert outcome(spell_ifsc(ifsc)) == {IFSC: ifsc}


def test_a_slip_that_is_taken_back_gives_the_right_value_or_a_question():
    rng, right = random.Random(9), 0
    for _ in range(150):
        kind = rng.choice([IFSC, ACCOUNT])
        value = some_ifsc(rng) if kind is IFSC else "".join(rng.choices(string.digits, k=rng.randint(9, 16)))
        at = rng.randrange(1, len(value))
        slip = rng.choice((string.digits if value[at].isdigit() else string.ascii_uppercase).replace(value[at], ""))
        again = rng.choice([at, at, 0, max(at - rng.randint(1, 3), 0)])
        message = f"{' '.join(value[:at] + slip)}, no, {' '.join(value[again:])}"
        read = read_identifiers(message, asked=kind)[kind]
        assert read.value in (value, ""), message
        right += read.value == value
    assert right > 75


def test_any_jumble_gives_only_well_formed_values():
    rng = random.Random(10)
    pieces = re.findall(
        r"\S+",
        "H D F C 0 0 1 42 oh double triple as in for no not sorry , . … @ at dot ybl the rate last digit "
        "digits first second ends from end ifsc account upi twenty do a I ₹ rupees meena १ İ ß HDFC "
        "50100098761842 wala nahi",
    )
    for _ in range(600):
        message = rng.choice([" ", " ", ""]).join(rng.choices(pieces, k=rng.randint(0, 12)))
        for kind, spelt in read_identifiers(message, EARLIER, rng.choice([None, *Kind])).items():
            assert spelt.problem or shape_problem(kind, spelt.value) is None, message


def test_two_corrections_in_one_message_are_both_kept():
    assert outcome("the first digit is 6 and the last digit is 3", [ACCOUNT]) == {ACCOUNT: "60100098761843"}
    heard = read_identifiers("F not S, and 6 not 5", {IFSC: EARLIER[IFSC]})[IFSC].heard
    assert [each.value for each in heard] == ["HDFC0001275", "HDFC0001276"]
