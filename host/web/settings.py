"""The `[web]` table of the settings."""

from pydantic import Field, field_validator

from host.errors import UserError
from host.section import Section
from host.web.address import HOST_NAME, parse_address


class WebSettings(Section):
    """Where the page for phones may be opened. With no address, only `--web` opens it."""

    address: str | None = None  # HOST:PORT, for "Host, use phones" and for a bare `--web`
    name: str | None = Field(default=None, pattern=f"^{HOST_NAME}$")  # what the QR codes call this computer

    @field_validator("address")
    @classmethod
    def _is_an_address(cls, address: str | None) -> str | None:
        try:
            parse_address(address or "")
        except UserError:
            raise ValueError("should be HOST:PORT, such as 0.0.0.0:8765") from None
        return address
