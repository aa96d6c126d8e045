"""A stub that names nothing is a mistake in `jmlcheck.toml`."""

import pytest

from support.command import check_json


@pytest.mark.parametrize("key", ["throws", "calls"])
def test_an_empty_name_is_an_error(tmp_path, key):
    (tmp_path / "jmlcheck.toml").write_text(f'[stubs]\n"java.io.File.delete" = {{ {key} = "" }}\n')
    (error,) = check_json(cwd=tmp_path)["errors"]
    assert error["line"] == 2
    assert "`throws` and `calls`" in error["message"]
