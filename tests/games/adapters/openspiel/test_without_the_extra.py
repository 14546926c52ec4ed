def test_the_message_says_what_to_install(arena, tmp_path):
    (tmp_path / "pyspiel.py").write_text("raise ModuleNotFoundError(\"No module named 'pyspiel'\")\n")
    env = {"PYTHONPATH": str(tmp_path)}
    errors = arena("rules", "openspiel:connect_four", env=env, code=2).stderr
    assert "pip install '.[openspiel]'" in errors
    assert "Traceback" not in errors
    assert "remainder" in arena("rules", env=env).stdout
