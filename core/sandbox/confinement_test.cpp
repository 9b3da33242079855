#include <fcntl.h>
#include <netinet/in.h>
#include <poll.h>
#include <sys/file.h>
#include <sys/socket.h>
#include <sys/un.h>

#include "core/base/text.h"
#include "tests/support/sandbox_rig.h"

namespace gauntlet::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class SandboxConfinement : public SandboxTest {};
INSTANTIATE_TEST_SUITE_P(, SandboxConfinement, testing::ValuesIn(all_machines()),
                         testing::PrintToStringParamName());
class SandboxConfinementWarmToo : public SandboxTest {};
INSTANTIATE_TEST_SUITE_P(, SandboxConfinementWarmToo, testing::ValuesIn(cold_and_warm_machines()),
                         testing::PrintToStringParamName());

// What the probe managed to do that it should not have.
std::string gains(Rig& rig, std::vector<std::string> arguments, const fs::path& input = {}) {
  rig.hostile(std::move(arguments), input);
  return rig.last_output;
}

// A file that nothing but the sandbox protects.
fs::path open_to_all(const Rig& rig, const std::string& name) {
  fs::path file = rig.write(name, "secret\n");
  for (fs::path path = file; path != rig.path().parent_path(); path = path.parent_path()) {
    fs::permissions(path, fs::all_all);
  }
  return file;
}

TEST_P(SandboxConfinementWarmToo, TheUsersFilesCannotBeRead) {
  with_rig([](Rig& rig) {
    const fs::path answer = open_to_all(rig, "tests/1.ans");
    rig.program.visible = {open_to_all(rig, "tools/tool").parent_path()};
    for (const fs::path& path : {answer, answer.parent_path(), fs::path("/etc/passwd")}) {
      EXPECT_EQ(gains(rig, {"read_path", path.string()}), "") << path;
    }
  });
}

TEST_P(SandboxConfinement, AHiddenFilesSizeAndTimesCannotBeLearnt) {
  with_rig([](Rig& rig) {
    const fs::path inside = open_to_all(rig, "tools/tests/1.ans");
    rig.options.hidden = {inside.parent_path()};
    rig.program.visible = {rig.path("tools")};
    for (const fs::path& answer : {open_to_all(rig, "tests/1.ans"), inside}) {
      EXPECT_EQ(gains(rig, {"measure_path", answer.string()}), "") << answer;
      EXPECT_EQ(gains(rig, {"measure_in_a_race", answer.string()}), "") << answer;
    }
  });
}

TEST_P(SandboxConfinement, TheMachinesTemporaryFoldersAreNeitherSeenNorChanged) {
  with_rig([](Rig& rig) {
    for (const std::string folder : {"/tmp/", "/dev/shm/"}) {
      const std::string real = folder + rig.path().filename().string() + ".real";
      write_file(real, "secret\n");
      fs::permissions(real, fs::all_all);
      rig.sh.environment = {"F=" + real};
      EXPECT_EQ(
          printed(rig.shell("cat $F; ls -A /tmp/ /dev/shm/ | grep real; rm $F; echo own > $F; "
                            "cp $F $F.new; cat $F.new")),
          "own\n");
      EXPECT_EQ(printed(rig.shell("cat $F $F.new; true")), "");
      EXPECT_EQ(read_file(real), "secret\n");
      EXPECT_FALSE(fs::remove(real + ".new"));
      fs::remove(real);
    }
  });
}

TEST_P(SandboxConfinement, ACompilerCannotIncludeTheAnswer) {
  with_rig([](Rig& rig) {
    const fs::path answer = open_to_all(rig, "1.ans");
    const RunResult result = rig.shell("echo '#include \"" + answer.string() + "\"' | cc -E -");
    EXPECT_EQ(result.code, 1);
    EXPECT_THAT(read_file(result.output) + result.error_head, Not(HasSubstr("secret")));
  });
}

TEST_P(SandboxConfinement, HiddenPathsInsideVisibleOnesCannotBeRead) {
  with_rig([](Rig& rig) {
    const fs::path tool = open_to_all(rig, "tools/bin/tool");
    const fs::path header = open_to_all(rig, "tools/cache/header/file");
    const fs::path in_folder = open_to_all(rig, "tools/cache/1.ans");
    const fs::path file = open_to_all(rig, "tools/bin/2.ans");
    rig.options.hidden = {in_folder.parent_path(), file};
    rig.sh.visible = {rig.path("tools"), header.parent_path()};
    const auto read = [&](const fs::path& path) {
      return printed(rig.shell("cat " + path.string()));
    };
    EXPECT_EQ(read(tool), "secret\n");
    EXPECT_EQ(read(header), "secret\n");
    EXPECT_THAT(read(in_folder), Not(HasSubstr("secret")));
    EXPECT_THAT(read(file), Not(HasSubstr("secret")));
  });
}

TEST_P(SandboxConfinementWarmToo, NothingOutsideTheWorkFolderCanBeChanged) {
  with_rig([](Rig& rig) {
    const fs::path tool = open_to_all(rig, "tools/tool");
    const fs::path other = open_to_all(rig, "other/file");
    rig.program.visible = {tool.parent_path()};
    for (const fs::path& file : {tool, other}) {
      EXPECT_EQ(gains(rig, {"change_path", file.string()}), "") << file;
      EXPECT_EQ(read_file(file), "secret\n");
      EXPECT_GT(fs::last_write_time(file), 1);
    }
    rig.write("probe/data", "own");
    rig.program.key = "with data";
    EXPECT_EQ(gains(rig, {"change_path", "{program}/data"}), "");
  });
}

TEST_P(SandboxConfinementWarmToo, TheInputCannotBeChangedOrNamed) {
  with_rig([](Rig& rig) {
    const fs::path input = rig.write("large-07.in", "1 2\n");
    EXPECT_EQ(gains(rig, {"change_input"}, input), "");
    RunRequest request = rig.shell_request("readlink /proc/$$/fd/0; echo changed > given");
    request.input = input;
    request.files = {{"given", input}};
    EXPECT_EQ(printed(rig.sandbox().run(request)), "/memfd:input (deleted)\n");
    EXPECT_EQ(read_file(input), "1 2\n");
    EXPECT_EQ(fs::status(input).permissions(), fs::owner_read | fs::owner_write);
  });
}

TEST_P(SandboxConfinementWarmToo, ListenersCannotBeReached) {
  with_rig([](Rig& rig) {
    const Fd tcp(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
    sockaddr_in loopback{AF_INET, 0, {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof loopback;
    ASSERT_EQ(::bind(tcp.get(), reinterpret_cast<sockaddr*>(&loopback), size), 0);
    ASSERT_EQ(::listen(tcp.get(), 1), 0);
    ::getsockname(tcp.get(), reinterpret_cast<sockaddr*>(&loopback), &size);

    rig.program.visible = {open_to_all(rig, "tools/tool").parent_path()};
    const Fd local(::socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0));
    sockaddr_un name{AF_UNIX};
    rig.path("tools/socket").string().copy(name.sun_path, sizeof name.sun_path - 1);
    ASSERT_EQ(::bind(local.get(), reinterpret_cast<sockaddr*>(&name), sizeof name), 0);
    fs::permissions(name.sun_path, fs::all_all);

    EXPECT_EQ(
        gains(rig, {"reach_listeners", std::to_string(ntohs(loopback.sin_port)), name.sun_path}),
        "");
    pollfd heard[] = {{tcp.get(), POLLIN}, {local.get(), POLLIN}};
    EXPECT_EQ(::poll(heard, 2, 0), 0);
  });
}

TEST_P(SandboxConfinementWarmToo, TheHelperAndTheJudgeCannotBeReached) {
  with_rig([](Rig& rig) {
    EXPECT_EQ(gains(rig, {"reach_helper"}), "");
    EXPECT_EQ(gains(rig, {"reach_process", std::to_string(::gettid())}), "");
    EXPECT_EQ(gains(rig, {"gain_ground"}), "");
  });
}

TEST_P(SandboxConfinement, TheUsersEnvironmentIsNotPassedOn) {
  with_rig([](Rig& rig) {
    rig.program = {.command = {"/usr/bin/env"}, .environment = {"LANG=C", "AT={work}"}};
    EXPECT_THAT(split_lines(printed(rig.probe({}))),
                testing::UnorderedElementsAre(
                    "LANG=C", testing::StartsWith("AT=/"), testing::StartsWith("PATH="),
                    testing::StartsWith("HOME=/"), testing::StartsWith("TMPDIR=/")));
  });
}

TEST_P(SandboxConfinementWarmToo, NoProcessOrFileOutlastsARun) {
  with_rig([](Rig& rig) {
    const fs::path outside = open_to_all(rig, "outside/file");
    EXPECT_EQ(gains(rig, {"leave_litter", outside.parent_path().string()}), "");
    EXPECT_EQ(read_file(outside), "secret\n");
    rig.program.may_fork = true;
    EXPECT_TRUE(rig.hostile({"leave_process", "10"}).succeeded());
  });
}

TEST_P(SandboxConfinement, AProgramSeesNothingOfTheOneBefore) {
  with_rig([](Rig& rig) {
    Program first = rig.sh;
    first.folder = rig.write("first/a", "of the first\n").parent_path();
    first.visible = {open_to_all(rig, "tools/tool").parent_path()};
    Program second = first;
    second.folder = rig.write("second/b", "of the second\n").parent_path();
    Program third = second;
    third.visible = {};
    const auto everything_seen_by = [&](const Program& program) {
      rig.sh = program;
      return printed(
          rig.shell("cat {program}/* {program}/../../shelf/*/* {program}/../../shelf/0/a " +
                    rig.path("tools/tool").string() + "; true"));
    };
    for (int round = 0; round < 2; ++round) {
      EXPECT_EQ(everything_seen_by(first), "of the first\nsecret\n");
      EXPECT_EQ(everything_seen_by(second), "of the second\nsecret\n");
      EXPECT_EQ(everything_seen_by(third), "of the second\n");
    }
  });
}

TEST_P(SandboxConfinementWarmToo, WorkersCannotPassDataToEachOther) {
  with_rig([](Rig& rig) {
    const fs::path tool = open_to_all(rig, "tools/tool");
    rig.program.visible = {tool.parent_path()};
    const MemoryFile said;
    RunRequest request = rig.request({"lock_and_linger", tool.string()});
    request.files = {{"note", tool}};
    Sandbox other({}, std::nullopt);
    const Program where{.command = {"/bin/pwd"}, .visible = rig.program.visible};
    const std::string their_folder(trim(printed(other.run({&where}))));
    other.start(request, open_for_reading("/dev/null").get(), open_for_writing(said.path()).get());
    ASSERT_TRUE(eventually([&] { return read_file(said.path()) == "locked\n"; }));

    EXPECT_EQ(::flock(open_for_reading(tool).get(), LOCK_EX | LOCK_NB), 0);
    EXPECT_EQ(gains(rig, {"read_path", their_folder + "/note"}), "");
  });
}

TEST_P(SandboxConfinement, PlantedLinksAreNotFollowedForTheProgram) {
  with_rig([](Rig& rig) {
    const fs::path answer = rig.write("tests/1.ans", "secret\n");
    RunRequest request =
        rig.shell_request("mkdir out; ln -s " + answer.string() + " out/file; ln -s " +
                          answer.parent_path().string() +
                          " out/folder; ln -s folder/1.ans out/near; ln -s ../../../../../.." +
                          answer.string() + " out/far; mkfifo out/fifo");
    request.collect = {"out/file", "out/folder/1.ans", "out/fifo", "out/", "out/folder/"};
    for (const char* kept : {"out", "out/folder"}) {
      request.keep = {kept, rig.path("kept")};
      const RunResult result = rig.sandbox().run(request);
      EXPECT_EQ(printed(result), "");
      EXPECT_THAT(result.collected, testing::IsEmpty());
      EXPECT_TRUE(fs::is_empty(rig.path("kept")));
    }
  });
}

TEST_P(SandboxConfinement, LinksInAGivenFolderAreNotFollowed) {
  with_rig([](Rig& rig) {
    const fs::path answer = rig.write("tests/1.ans", "secret\n");
    const fs::path source = rig.write("source/main", "own\n");
    fs::create_symlink(answer, rig.path("source/file"));
    fs::create_symlink(answer.parent_path(), rig.path("source/folder"));
    RunRequest request = rig.shell_request("cat file; cat folder/*");
    request.files = {{".", source.parent_path()}, {"folder/1.ans", source}};
    EXPECT_EQ(printed(rig.sandbox().run(request)), "own\n");
    EXPECT_EQ(read_file(answer), "secret\n");
  });
}

}  // namespace
}  // namespace gauntlet::test
