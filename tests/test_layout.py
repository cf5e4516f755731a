import platform

from tests.servers import ROOT


def test_the_platform_folder_does_not_shadow_the_standard_library():
    assert not (ROOT / "platform/__init__.py").exists()
    assert platform.python_version()
