"""The facts about failed payments and overdue dues."""

from servicing.roles import Kind, Role, roles_in

BOUNCE_CHARGE = Role(
    "bounce.charge", Kind.MONEY, "Bounce charge", "bounce charge | charge was", near="gross", never="penal"
)
BOUNCE_GST = Role("bounce.gst", Kind.MONEY, "GST on the bounce charge", "gst", near="bounce charge was")
MADE_GOOD_ON = Role("bounce.made_good_on", Kind.DATE, "EMI paid on", "paid", near="bounce after", never="due last")
DISPUTE_BY = Role(
    "bounce.dispute_by", Kind.DATE, "Last day to dispute", "request end | request last | request allowed", near="bounce"
)
REVERSAL = Role(
    "bounce.reversal",
    Kind.MONEY,
    "Charge and GST to reverse",
    "undo | refund | bounce inclusive",
    near="bounce charge gst inclusive total would projected was",
)
REVERSED = Role(
    "bounce.reversed",
    Kind.MONEY,
    "Charge and GST reversed",
    "undo | refund | bounce inclusive",
    near="bounce charge gst inclusive total was",
    never="would will",
)

DAYS_OVERDUE = Role("dues.days_overdue", Kind.DAYS, "Days overdue", "overdue", near="first")
DUES_PRINCIPAL = Role(
    "dues.principal", Kind.MONEY, "Overdue principal", "principal overdue | principal part", near="emi"
)
DUES_INTEREST = Role("dues.interest", Kind.MONEY, "Overdue interest", "interest overdue | interest part", near="emi")
DUES_PENAL = Role(
    "dues.penal_charges", Kind.MONEY, "Penal charges", "penal | charge overdue", near="emi charge", never="bounce"
)
DUES_BOUNCE = Role("dues.bounce_charges", Kind.MONEY, "Bounce charges", "bounce charge", near="overdue", never="penal")
DUES_GST = Role("dues.gst", Kind.MONEY, "GST on the charges", "gst", near="charge bounce penal overdue")
DUES_TOTAL = Role(
    "dues.total",
    Kind.MONEY,
    "Total overdue, with charges",
    "total overdue | inclusive overdue | total due | total payment today",
    near="inclusive outstanding to",
    never="closure prepayment gross",
)

# Keep this last.
ROLES = roles_in(list(globals().values()))
