#include "core/base/platform_windows.hpp"

#include <shellapi.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <fstream>

#include <utility>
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

/// This process's, with one more variable, as a block for CreateProcessW.
std::wstring environment_with(const std::string& variable) {
  const std::wstring own = fs::path(variable).native();
  const std::wstring name = own.substr(0, own.find(L'=') + 1);
  std::wstring block = own.empty() ? L"" : own + L'\0';
  wchar_t* all = GetEnvironmentStringsW();
  for (std::wstring_view other = all; !other.empty(); other = &other.back() + 2) {
    if (name.empty() || !other.starts_with(name)) block.append(other) += L'\0';
  }
  FreeEnvironmentStringsW(all);
  return block;
}

}  // namespace

// Its errors go to a file, so that there is only one pipe to wait for.
struct Subprocess::Child {
  void check_time() const {
    throw_if_interrupted();
    if (std::chrono::steady_clock::now() > deadline) throw TimedOut();
  }

  [[nodiscard]] bool has_ended_within(int ms) const {
    return WaitForSingleObject(process.get(), static_cast<DWORD>(ms)) == WAIT_OBJECT_0;
  }

  /// Gives the size of what has been read or written, unless that has failed.
  static std::optional<DWORD> stop(HANDLE pipe, OVERLAPPED& transfer) {
    DWORD size = 0;
    CancelIoEx(pipe, &transfer);
    return GetOverlappedResult(pipe, &transfer, &size, TRUE) != 0 ? std::optional(size)
                                                                  : std::nullopt;
  }

  TemporaryFolder folder;
  Handle job = own(CreateJobObjectW(nullptr, nullptr));
  Handle has_output = own(CreateEventW(nullptr, TRUE, FALSE, nullptr));
  Handle has_sent = own(CreateEventW(nullptr, TRUE, TRUE, nullptr));
  Handle process;
  Handle in;
  Handle out;
  OVERLAPPED sending{};
  bool is_sending = false;
  std::string sent;
  std::chrono::steady_clock::time_point deadline;
  std::string errors;
};

// It gets a job of its own, which ends all that it starts however this process ends.
Subprocess::Subprocess(const std::string& command, const fs::path& input, std::int64_t seconds,
                       const std::string& variable)
    : child_(std::make_unique<Child>()) {
  constexpr DWORD pipe_size = 1U << 16U;
  allow(seconds);
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
  limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
  SetInformationJobObject(child_->job.get(), JobObjectExtendedLimitInformation, &limits,
                          sizeof limits);
  const std::wstring pipe = LR"(\\.\pipe\)" + child_->folder.path().filename().native();
  const std::wstring input_pipe = pipe + L"-input";
  const auto make_pipe = [](const std::wstring& name, DWORD direction) {
    return own(CreateNamedPipeW(name.c_str(),
                                direction | FILE_FLAG_OVERLAPPED | FILE_FLAG_FIRST_PIPE_INSTANCE,
                                PIPE_REJECT_REMOTE_CLIENTS, 1, pipe_size, pipe_size, 0, nullptr));
  };
  child_->out = make_pipe(pipe, PIPE_ACCESS_INBOUND);
  if (input.empty()) child_->in = make_pipe(input_pipe, PIPE_ACCESS_OUTBOUND);

  SECURITY_ATTRIBUTES inherited{sizeof inherited, nullptr, TRUE};
  const auto open = [&](const wchar_t* name, DWORD access, DWORD manner) {
    return own(CreateFileW(name, access, share_all, &inherited, manner, 0, nullptr));
  };
  const Handle in =
      open(input.empty() ? input_pipe.c_str() : input.c_str(), GENERIC_READ, OPEN_EXISTING);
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
  std::wstring environment = environment_with(variable);
  PROCESS_INFORMATION made{};
  const bool has_begun =
      in && out && err &&
      CreateProcessW(_wgetenv(L"ComSpec"), line.data(), nullptr, nullptr, TRUE,
                     EXTENDED_STARTUPINFO_PRESENT | CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP |
                         CREATE_UNICODE_ENVIRONMENT,
                     environment.data(), nullptr, &start.StartupInfo, &made) != 0;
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
  close_input();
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

void Subprocess::allow(std::int64_t seconds) {
  child_->deadline = std::chrono::steady_clock::now() + std::chrono::seconds(seconds);
}

void Subprocess::send(std::string text) {
  Child& child = *child_;
  if (child.is_sending && WaitForSingleObject(child.has_sent.get(), 0) != WAIT_OBJECT_0) return;
  child.sent = std::move(text);
  child.sending = {};
  child.sending.hEvent = child.has_sent.get();
  child.is_sending =
      WriteFile(child.in.get(), child.sent.data(), static_cast<DWORD>(child.sent.size()), nullptr,
                &child.sending) == 0 &&
      GetLastError() == ERROR_IO_PENDING;
}

void Subprocess::close_input() {
  if (std::exchange(child_->is_sending, false)) Child::stop(child_->in.get(), child_->sending);
  child_->in = {};
}

std::optional<std::size_t> Subprocess::read_within(std::span<char> room, int ms) {
  Child& child = *child_;
  child.check_time();
  const bool has_ended = child.has_ended_within(0);  // A child of its own may still hold the pipe.
  OVERLAPPED reading{};
  reading.hEvent = child.has_output.get();
  if (ReadFile(child.out.get(), room.data(), static_cast<DWORD>(room.size()), nullptr, &reading) ==
          0 &&
      GetLastError() != ERROR_IO_PENDING)
    return child.has_ended_within(ms) ? std::optional<std::size_t>(0) : std::nullopt;
  const std::array events{reading.hEvent, child.process.get()};
  WaitForMultipleObjects(2, events.data(), FALSE, static_cast<DWORD>(ms));
  const std::optional<DWORD> size = Child::stop(child.out.get(), reading);
  if (size > 0U) return size;
  return has_ended && !size ? std::optional<std::size_t>(0)
                            : std::nullopt;  // It may write nothing, and go on.
}

std::string Subprocess::wait() {
  constexpr DWORD first_exception = 0xc000'0000;
  for (std::array<char, 4096> unwanted{}; read(unwanted) > 0;) {
  }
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
