"""What a project's folders, class-path files and jmlcheck.toml come to. Nothing is compiled."""

import os
import re
import tomllib
from pathlib import Path

import pytest

from jmlcheck import ClassOptions, InputError, Options, load_project
from jmlcheck.base.declarations import declarations
from jmlcheck.tools.project.schema import read_settings
from support.command import check_json
from support.folders import DOCS
from support.projects import touch, write


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def found(**settings):
    return sorted(Path(path).stem for path in load_project(**settings).paths)


def configured(text, **settings):
    write({"jmlcheck.toml": text, "A.java": ""})
    return load_project(**settings).options


class TestLayout:
    def test_maven(self):
        touch(
            *("pom.xml", "core/pom.xml", "core/src/main/java/build/Main.java"),
            *("core/src/test/java/Test.java", "core/src/main/resources/Template.java"),
            *("core/docs/Snippet.java", "core/target/classes/Copy.java", ".git/Hidden.java"),
            "core/target/generated-sources/antlr/Parser.java",
            "core/target/generated-sources/annotations/Processed.java",
            "core/target/generated-sources/delombok/build/Main.java",
            "core/target/generated-test-sources/fakes/Fake.java",
            *("group/odd/pom.xml", "group/odd/java/Unusual.java"),
            *("build/pom.xml", "build/src/main/java/InModuleNamedBuild.java"),
        )
        always = ["InModuleNamedBuild", "Main", "Parser", "Unusual"]
        assert found() == sorted([*always, "Processed"])
        assert found(tests=True) == sorted([*always, "Processed", "Fake", "Test"])
        assert found(processor_path=("p.jar",)) == always

    def test_gradle(self):
        generated = "app/build/generated"
        touch(
            *("settings.gradle.kts", "app/src/main/java/Main.java", "app/src/test/java/Test.java"),
            *("buildSrc/src/main/java/Plugin.java", "app/build/tmp/Stub.java"),
            f"{generated}/sources/annotationProcessor/java/main/Processed.java",
            f"{generated}/sources/annotationProcessor/java/test/Fake.java",
            f"{generated}/source/proto/main/java/Message.java",
        )
        assert found() == ["Main", "Message", "Processed"]
        assert found(tests=True) == ["Fake", "Main", "Message", "Processed", "Test"]
        assert found(processor_path=("p.jar",)) == ["Main", "Message"]

    @pytest.mark.parametrize(
        "folder",
        [
            *("extra", "src/shared/java", "src/main/java11", "src/it/acme", "src/main", "src"),
            *("src/integrationTest/java", "src/jmh/java", "src/main/resources", "target/gen"),
            *("build/generated-src/x", "build/generated/x", "buildSrc/src/main/java"),
        ],
    )
    def test_jml_outside_the_layout_is_not_passed_over(self, folder):
        touch("pom.xml", "src/main/java/A.java")
        write({f"{folder}/B.java": "class B { /*@ invariant false; */ }"})
        with pytest.raises(InputError, match=re.escape(f'[".", "{folder}"]')):
            load_project()
        write({"jmlcheck.toml": f'paths = [".", "{folder}"]'})
        assert load_project().paths == (".", folder)

    def test_copies_tests_and_litter_are_no_strays(self):
        jml = "package shop; class A { /*@ invariant false; */ }"
        touch("pom.xml", "docs/Plain.java", "src/main/java/shop/._A.java")
        copies = ("src/main/java/shop", "target/classes/shop", "target/generated-sources/delombok")
        write({f"{folder}/A.java": jml for folder in copies})
        others = ("src/test/java", "src/test/resources", ".history", "src/main/java/.history")
        write({f"{folder}/B.java": jml for folder in others})
        os.symlink("somebody@somewhere.1", "src/main/java/shop/.#A.java")
        assert found() == ["A"]

    def test_a_plain_folder(self):
        touch("A.java", "shop/build/B.java", "build/C.java", "target/x/Out.java", ".idea/D.java")
        os.symlink("..", "shop/loop")
        assert found() == ["A", "B", "C"]

    def test_a_class_of_the_jdk_or_a_library_needs_no_sources(self):
        write({"Own.java": "package com.shop;"})
        assert found(classes=("lib.Own",), classpath=("lib.jar",)) == []
        assert found(classes=("java.util.ArrayDeque",)) == []
        assert found(classes=("lib.Queue",), classpath=("lib.jar",)) == []
        assert found(main="shop.Own.Inner", classpath=("lib.jar",)) == ["Own"]
        assert found(classes=("Secondary",)) == ["Own"]


class TestClassPathFiles:
    def test_those_of_the_modules_are_found_unless_a_class_path_is_given(self):
        touch(
            "pom.xml", "a/pom.xml", "a/src/main/java/A.java", "b/build.gradle", "x.jar", "y z.jar"
        )
        x, y = os.path.abspath("x.jar"), os.path.abspath("y z.jar")
        write(
            {
                "a/target/jmlcheck.classpath": f"{x}{os.pathsep}/empty/target/classes",
                "b/build/jmlcheck.classpath": f"\ufeff{y}\r\n{x}\r\n",
                "lists/deps.txt": "../x.jar\n",
            }
        )
        assert load_project().options.classpath == (x, y)
        assert load_project(["a/src/main/java/A.java"]).options.classpath == (x,)
        assert load_project(classpath=("y z.jar",)).options.classpath == ("y z.jar",)
        listed = load_project(classpath_files=["lists/deps.txt"])
        assert listed.options.classpath == ("lists/../x.jar",)

    def test_a_jar_that_has_gone_names_the_file(self):
        write({"A.java": "", "deps.txt": "gone.jar"})
        with pytest.raises(InputError, match=r"deps\.txt lists gone\.jar"):
            load_project(classpath_files=["deps.txt"])


class TestConfig:
    def test_the_documented_example_with_a_bom_and_crlf(self):
        manual = (DOCS / "reference/projects.md").read_text()
        example = re.search(r"```toml\n(.*?)```", manual, re.DOTALL)[1]
        options = configured("\ufeff" + example.replace("\n", "\r\n"))
        assert (options.skip, options.max_seconds) == (("shop.legacy.*",), 300)
        assert options.class_options == {
            "*": ClassOptions(calls=3),
            "shop.Cart": ClassOptions(threads=1),
            "shop.Queue": ClassOptions(
                skip_methods=("toString",),
                one_thread=(("put",),),
                pools={"int": (0, 1)},
                factories={"Item": ("Fixtures.smallItem",)},
            ),
        }

    def test_switches_sizes_and_dotted_names(self):
        text = 'all = true\nspurious_wakeups = false\nmax-memory = "2G"\n'
        options = configured(text + '[class.A.pools]\nput.key = ["k"]')
        assert (options.all_violations, options.spurious_wakeups) == (True, False)
        assert options.max_memory == 2 << 30
        assert options.class_options["A"].pools == {"put.key": ("k",)}

    def test_the_example_of_each_declaration_sets_its_field(self):
        for option in declarations(Options).values():
            if option.toml:
                assert list(read_settings(tomllib.loads(option.toml))) == [option.name]
        for option in declarations(ClassOptions).values():
            if option.toml:
                table = configured(f"[class.A]\n{option.toml}").class_options["A"]
                assert getattr(table, option.name) != option.default

    @pytest.mark.parametrize("key", ["jdk", "plugins", "modules", "scheduler", "write-baseline"])
    def test_a_checkout_cannot_name_a_program_a_host_or_a_file_to_write(self, key):
        with pytest.raises(InputError, match=f"unknown key `{key}`"):
            configured(f'{key} = "x"')

    def test_paths_are_relative_to_the_file(self):
        write({"ci/j.toml": 'paths = ["../src"]\nclasspath = ["lib/*"]\nbaseline = "known.json"'})
        project = load_project(config="ci/j.toml")
        assert project.paths == ("src",)
        assert project.options.classpath == ("ci/lib/*",)
        assert project.options.baseline == "ci/known.json"

    def test_the_caller_wins(self):
        text = 'main = "M"\nmax-states = 5\n[class."p.A"]\nthreads = 1\n[class.B]\nthreads = 4'
        options = configured(text, threads=3, max_states=9)
        assert (options.main, options.max_states) == ("M", 9)
        assert [table.threads for table in options.class_options.values()] == [1, 3]
        options = configured(text, threads=3, classes=("A",))
        assert (options.main, options.class_options["p.A"].threads) == (None, 3)
        assert configured(text, config=False).main is None

    @pytest.mark.parametrize(
        ("text", "line", "mention"),
        [
            ('# treads\nskip = [\n  "treads",\n]\n\ntreads = 2', 6, "did you mean `threads`?"),
            ("[class.A]\ncalls = 2\n[class.B]\ncalls = 17", 4, "from 1 to 16"),
            ("threads = true", 1, "a whole number"),
            ('tests = "true"', 1, "true or false"),
            ('\nclasses = "A"', 2, 'classes = ["shop.Queue"]'),
            ('class = ["A"]', 1, "`classes`"),
            ("\n[class.shop.Queue]\nthreads = 1", 2, '[class."shop.Queue"]'),
            ("[class.A]\nmax-seconds = 1", 2, "above the first [table]"),
            ('methods = ["put"]', 1, "under a class"),
            ('[class.A]\none-thread = ["put"]', 2, "lists of methods"),
            ("[class.A.pools]\nint = [\n  2020-01-01,\n]", 2, "numbers, strings or booleans"),
            ("[class.A.pools]\nint = []", 2, "one or more"),
            ("no-reduction = true", 1, "`reduction = false`"),
            ("max-seconds = nan", 1, "above 0"),
            ("max-states = 9223372036854775808", 1, "`max-states` must be a whole number"),
            ("max-memory = true", 1, "a size above 0"),
            ('search = "DFS"', 1, "one of auto, dfs"),
            ('classpath = ["a\\u0000"]', 1, "a list of strings"),
            ('benign-races = ["hash"]', 1, "a list of fields"),
            ("paths = []", 1, "one or more"),
            ("max-states = 1\nmax_states = 2", 2, "set twice"),
            ('jdk = "bin"', 1, "--jdk"),
            ("novelty = 1\nversion = 2", 2, "has version 2"),
            ("calls = 1\nthreads = = 2", 2, "not valid TOML"),
            ("calls = 1\nskip = [\n", 2, "not valid TOML"),
        ],
    )
    def test_a_mistake_has_its_line_and_a_remedy(self, text, line, mention):
        with pytest.raises(InputError) as raised:
            configured(text)
        (error,) = raised.value.diagnostics
        assert str(error.place) == f"jmlcheck.toml:{line}"
        assert mention in error.message

    def test_the_command_reports_a_file_that_it_cannot_read(self):
        write({"wide.toml": "calls = 1".encode("utf-16")})
        assert "UTF-8" in check_json("--config", "wide.toml")["errors"][0]["message"]
        assert (
            "cannot read none.toml" in check_json("--config", "none.toml")["errors"][0]["message"]
        )
