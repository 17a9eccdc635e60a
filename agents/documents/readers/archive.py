"""Zip files of XML, as Word and LibreOffice save them."""

import io
import re
import zipfile

from lxml import etree

from ...errors import InputError
from .limits import MAX_UNPACKED_BYTES, WRONG_TYPE


def archive_format(data: bytes) -> str:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        names = archive.namelist()
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise InputError(
                f"This file unpacks to more than {MAX_UNPACKED_BYTES // 2**20} MB. Save it as a PDF, or paste the text."
            )
        manifest = "META-INF/manifest.xml"
        if (
            "encrypted-package" in names
            or any(member.flag_bits & 1 for member in archive.infolist())
            or (manifest in names and b"encryption-data" in archive.read(manifest))
        ):
            raise InputError("This file is protected by a password. Save a copy without it, or paste the text.")
        if any(re.fullmatch(r"word/document\d*\.xml", name) for name in names):
            return "docx"
        if "mimetype" in names and b"opendocument.text" in archive.read("mimetype"):
            return "odt"
    if any(name.endswith((".iwa", "Index.zip", "buildVersionHistory.plist")) for name in names):
        raise InputError("This is an Apple Pages file. In Pages, choose File, Export To, then Word or PDF.")
    raise InputError(WRONG_TYPE)


def xml_parts(data: bytes, pattern: str) -> dict[str, etree._Element]:
    """The parsed members whose names match. Entities are not expanded and nothing is fetched."""
    # LibreOffice gives lists in text boxes the same id twice, which is an error if ids are collected.
    parser = etree.XMLParser(
        resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True, collect_ids=False
    )
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        names = sorted(name for name in archive.namelist() if re.fullmatch(pattern, name))
        return {name: etree.fromstring(archive.read(name), parser) for name in names}


def local_name(element: etree._Element) -> str:
    return str(element.tag).rpartition("}")[2]


def attributes(element: etree._Element | None) -> dict[str, str]:
    return {} if element is None else {str(key).rpartition("}")[2]: str(value) for key, value in element.attrib.items()}
