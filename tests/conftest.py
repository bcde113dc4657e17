import pytest


@pytest.fixture(autouse=True, scope="session")
def _keep_out_of_the_users_folders(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("REVIEWTUI_CACHE", str(tmp_path_factory.mktemp("cache")))
        patch.setenv("REVIEWTUI_CONFIG", str(tmp_path_factory.mktemp("config")))
        yield
