import re
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

PROPERTIES = "docProps/core.xml"
SAVED_AT = re.compile(rb"<dcterms:(created|modified)\b.*?</dcterms:\1>")


def undated(workbook: bytes) -> bytes:
    """Without the times at which openpyxl saved it, so that the same cells give the same bytes."""
    with ZipFile(BytesIO(workbook)) as dated, ZipFile(file := BytesIO(), "w") as plain:
        for name in dated.namelist():
            part = dated.read(name)
            part = SAVED_AT.sub(b"", part) if name == PROPERTIES else part
            plain.writestr(ZipInfo(name), part, ZIP_DEFLATED)
    return file.getvalue()
