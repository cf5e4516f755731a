from django.db import models


class SiteDetails(models.Model):
    """What a public site says about itself. There is at most one row."""

    name = models.CharField(
        max_length=40, blank=True, help_text="In place of “Hotseat” on players’ pages."
    )
    contact = models.TextField(
        max_length=20_000, blank=True, help_text="Who runs this site, and how to reach them."
    )
    privacy = models.TextField(max_length=20_000, blank=True)
    terms = models.TextField(max_length=20_000, blank=True)

    class Meta:
        verbose_name = verbose_name_plural = "site name and legal pages"

    def __str__(self) -> str:
        return self.name or "Hotseat"
