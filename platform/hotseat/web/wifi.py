"""The QR code that joins a Wi-Fi network."""

import segno
from django import forms
from segno.helpers import make_wifi_data


class WifiForm(forms.Form):
    """Spaces at either end may be part of a name or a password."""

    name = forms.CharField(label="Network’s name", max_length=32, strip=False)
    password = forms.CharField(
        max_length=63,
        strip=False,
        required=False,
        help_text="Whoever sees a sign or the TV can read it. An open network has none.",
    )


def wifi_code(name: str, password: str) -> segno.QRCode:
    text = make_wifi_data(name, password or None, "WPA" if password else "nopass")
    return segno.make_qr(text, error="m", encoding="utf-8")
