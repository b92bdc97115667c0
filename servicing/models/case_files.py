from servicing.models.transcript import Conversation


class CaseFileExport(Conversation):
    """Gives the page that makes case files a place in the admin, and a permission."""

    class Meta:
        proxy = True
        verbose_name = "case file"
        default_permissions = ()
        permissions = [("export_casefile", "Can download a customer's case file")]
