"""The other banks: a branch directory and a name enquiry. The banks are real; each code and holder is made up."""

from integrations.contracts.transfers import AccountHolder, BankBranch
from integrations.sealing import unseal

BANKS = {
    "HDFC": "HDFC Bank",
    "SBIN": "SBI",
    "ICIC": "ICICI Bank",
    "UTIB": "Axis Bank",
    "KKBK": "Kotak Mahindra Bank",
    "PUNB": "Punjab National Bank",
    "BARB": "Bank of Baroda",
    "CNRB": "Canara Bank",
}
# Every bank has a branch in each place, under the same six characters.
PLACES = {
    "001234": ("Baner", "Pune"),
    "004321": ("Kothrud", "Pune"),
    "000240": ("Andheri East", "Mumbai"),
    "000691": ("Karol Bagh", "Delhi"),
    "002715": ("Indiranagar", "Bengaluru"),
    "00ADYR": ("Adyar", "Chennai"),
}
DIRECTORY = {
    f"{code}0{place}": BankBranch(f"{code}0{place}", bank, branch, city, simulated=True)
    for code, bank in BANKS.items()
    for place, (branch, city) in PLACES.items()
}
# Any other account or UPI ID gets no name, as from a bank that does not take enquiries.
HOLDERS = {
    "ICIC0000240/900012345566": "Anita Rao",
    "anita.rao@okexample": "Anita Rao",
    "UTIB0000691/900077889021": "Suresh Nair",
}


def bank_branch(ifsc: str) -> BankBranch | None:
    return DIRECTORY.get(ifsc)


def account_holder(address: str) -> AccountHolder | None:
    ifsc, slash, sealed = address.rpartition("/")
    name = HOLDERS.get(f"{ifsc}{slash}{unseal(sealed)}")
    return AccountHolder(name) if name else None
