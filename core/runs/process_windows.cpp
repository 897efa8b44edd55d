#include "core/base/platform_windows.hpp"

#include <shellapi.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <fstream>

#include "core/base/files.hpp"
#include "core/base/platform.hpp"
#include "core/base/text.hpp"
#include "core/runs/process.hpp"

namespace skirmish {
namespace fs = std::filesystem;
using windows::Handle, windows::own, windows::share_all;
namespace {

std::string last_error() {
  return std::system_category().message(static_cast<int>(GetLastError()));
}

}  // namespace

// Its errors go to a file, so that there is only one pipe to wait for.
struct Subprocess::Child {
  /// Waits a little for one of them, and returns its place.
  template <std::size_t Count>
  [[nodiscard]] DWORD first_of(const std::array<HANDLE, Count>& events) const {
    constexpr DWORD patience_ms = 50;
    for (;;) {
      throw_if_interrupted();
      if (std::chrono::steady_clock::now() > deadline) throw TimedOut();
      const DWORD result = WaitForMultipleObjects(Count, events.data(), FALSE, patience_ms);
      if (result != WAIT_TIMEOUT) return result - WAIT_OBJECT_0;
    }
  }

  TemporaryFolder folder;
  Handle job = own(CreateJobObjectW(nullptr, nullptr));
  Handle has_output = own(CreateEventW(nullptr, TRUE, FALSE, nullptr));
  Handle process;
  Handle out;
  std::chrono::steady_clock::time_point deadline;
  std::string errors;
};

// It gets a job of its own, which ends all that it starts however this process ends.
Subprocess::Subprocess(const std::string& command, const fs::path& input, std::int64_t seconds)
    : child_(std::make_unique<Child>()) {
  constexpr DWORD pipe_size = 1U << 16U;
  child_->deadline = std::chrono::steady_clock::now() + std::chrono::seconds(seconds);
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
  limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
  SetInformationJobObject(child_->job.get(), JobObjectExtendedLimitInformation, &limits,
                          sizeof limits);
  const std::wstring pipe = LR"(\\.\pipe\)" + child_->folder.path().filename().native();
  child_->out = own(CreateNamedPipeW(
      pipe.c_str(), PIPE_ACCESS_INBOUND | FILE_FLAG_OVERLAPPED | FILE_FLAG_FIRST_PIPE_INSTANCE,
      PIPE_REJECT_REMOTE_CLIENTS, 1, 0, pipe_size, 0, nullptr));

  SECURITY_ATTRIBUTES inherited{sizeof inherited, nullptr, TRUE};
  const auto open = [&](const wchar_t* name, DWORD access, DWORD manner) {
    return own(CreateFileW(name, access, share_all, &inherited, manner, 0, nullptr));
  };
  const Handle in = open(input.c_str(), GENERIC_READ, OPEN_EXISTING);
  const Handle out = open(pipe.c_str(), GENERIC_WRITE | FILE_READ_ATTRIBUTES, OPEN_EXISTING);
  const Handle err = open((child_->folder.path() / "errors").c_str(), GENERIC_WRITE, CREATE_NEW);

  // It inherits these and no other, such as the files that other jobs are writing.
  std::array<HANDLE, 3> streams{in.get(), out.get(), err.get()};
  SIZE_T size = 0;
  InitializeProcThreadAttributeList(nullptr, 1, 0, &size);
  std::vector<char> room(size);
  STARTUPINFOEXW start{};
  start.lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(room.data());
  InitializeProcThreadAttributeList(start.lpAttributeList, 1, 0, &size);
  UpdateProcThreadAttribute(start.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                            static_cast<void*>(streams.data()), sizeof streams, nullptr, nullptr);
  start.StartupInfo.cb = sizeof start;
  start.StartupInfo.dwFlags = STARTF_USESTDHANDLES;
  start.StartupInfo.hStdInput = in.get();
  start.StartupInfo.hStdOutput = out.get();
  start.StartupInfo.hStdError = err.get();

  std::wstring line = L"cmd /d /s /c \"" + fs::path(command).native() + L"\"";
  PROCESS_INFORMATION made{};
  const bool has_begun =
      in && out && err &&
      CreateProcessW(_wgetenv(L"ComSpec"), line.data(), nullptr, nullptr, TRUE,
                     EXTENDED_STARTUPINFO_PRESENT | CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP,
                     nullptr, nullptr, &start.StartupInfo, &made) != 0;
  const std::string failure = has_begun ? "" : last_error();
  DeleteProcThreadAttributeList(start.lpAttributeList);
  if (!has_begun) throw IoError("cannot start a process: " + failure);
  child_->process = own(made.hProcess);
  AssignProcessToJobObject(child_->job.get(), made.hProcess);
  ResumeThread(own(made.hThread).get());
}

// Its files can't be removed until all in its job have gone.
Subprocess::~Subprocess() {
  constexpr int most_naps = 500;
  TerminateJobObject(child_->job.get(), 1);
  JOBOBJECT_BASIC_ACCOUNTING_INFORMATION job{};
  for (int nap = 0;
       nap < most_naps &&
       QueryInformationJobObject(child_->job.get(), JobObjectBasicAccountingInformation, &job,
                                 sizeof job, nullptr) != 0 &&
       job.ActiveProcesses > 0;
       ++nap)
    Sleep(1);
}

std::size_t Subprocess::read(std::span<char> room) {
  HANDLE out = child_->out.get();
  OVERLAPPED reading{};
  reading.hEvent = child_->has_output.get();
  if (ReadFile(out, room.data(), static_cast<DWORD>(room.size()), nullptr, &reading) == 0 &&
      GetLastError() != ERROR_IO_PENDING)
    return 0;
  const auto stop = [&] {
    DWORD size = 0;
    CancelIoEx(out, &reading);
    return GetOverlappedResult(out, &reading, &size, TRUE) != 0 ? std::optional(size)
                                                                : std::nullopt;
  };
  try {
    // If it has ended, a child of its own may still hold the pipe.
    (void)child_->first_of(std::array{reading.hEvent, child_->process.get()});
  } catch (...) {
    stop();
    throw;
  }
  const std::optional<DWORD> size = stop();
  return size == 0U ? read(room) : size.value_or(0);  // It may write nothing, and go on.
}

std::string Subprocess::wait() {
  constexpr DWORD first_exception = 0xc000'0000;
  (void)child_->first_of(std::array{child_->process.get()});
  DWORD code = 0;
  GetExitCodeProcess(child_->process.get(), &code);
  if (code >= first_exception) return "crashed (exception 0x" + hash_text(code).substr(8) + ")";
  return code == 0 ? "" : "exited with " + std::to_string(code);
}

const std::string& Subprocess::last_errors() {
  constexpr std::streamoff kept = 4096;
  std::ifstream file(child_->folder.path() / "errors", std::ios::binary | std::ios::ate);
  file.seekg(std::max<std::streamoff>(file.tellg() - kept, 0));
  return child_->errors.assign(std::istreambuf_iterator<char>(file), {});
}

std::string Subprocess::word_for(const std::string& text) { return quote_for_cmd(text); }

void open_on_desktop(const fs::path& file) {
  constexpr std::intptr_t last_failure = 32;
  const fs::path whole = fs::absolute(file).make_preferred();
  if (reinterpret_cast<std::intptr_t>(ShellExecuteW(nullptr, L"open", whole.c_str(), nullptr,
                                                    nullptr, SW_SHOWNORMAL)) <= last_failure)
    throw IoError("cannot open " + path_text(file) + ": " + last_error());
}

}  // namespace skirmish
