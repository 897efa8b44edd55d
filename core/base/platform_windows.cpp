#include "core/base/platform.hpp"

#include <windows.h>

#include <fcntl.h>
#include <io.h>
#include <psapi.h>
#include <pthread.h>
#include <shellapi.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <clocale>
#include <codecvt>
#include <csignal>
#include <map>
#include <mutex>
#include <thread>
#include <utility>

#include "core/base/code_pages.hpp"
#include "core/base/files.hpp"
#include "core/base/platform_windows.hpp"
#include "core/base/text.hpp"

namespace skirmish {
namespace fs = std::filesystem;
using windows::Handle, windows::own, windows::share_all;
namespace {

std::optional<std::string> narrow(std::wstring_view wide, DWORD flags) {
  std::string text(3 * wide.size(), '\0');
  text.resize(static_cast<std::size_t>(
      WideCharToMultiByte(CP_UTF8, flags, wide.data(), static_cast<int>(wide.size()), text.data(),
                          static_cast<int>(text.size()), nullptr, nullptr)));
  return text.empty() && !wide.empty() ? std::nullopt : std::optional(text);
}

std::optional<std::wstring> widen(std::string_view bytes, UINT page) {
  std::wstring wide(bytes.size(), L'\0');
  wide.resize(static_cast<std::size_t>(
      MultiByteToWideChar(page, MB_ERR_INVALID_CHARS, bytes.data(), static_cast<int>(bytes.size()),
                          wide.data(), static_cast<int>(wide.size()))));
  return wide.empty() && !bytes.empty() ? std::nullopt : std::optional(wide);
}

std::optional<std::string> decode_utf16(std::string_view bytes, unsigned page) {
  if (bytes.size() % 2 != 0) return std::nullopt;
  const bool is_marked = page == code_page::marked_utf16 &&
                         (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff"));
  const bool is_big_endian = is_marked ? bytes[0] == '\xfe' : page == code_page::utf16_be;
  const std::size_t high = is_big_endian ? 0 : 1;
  std::wstring wide;
  for (std::size_t i = is_marked ? 2 : 0; i < bytes.size(); i += 2) {
    wide += static_cast<wchar_t>(static_cast<unsigned char>(bytes[i + high]) << 8U |
                                 static_cast<unsigned char>(bytes[i + 1 - high]));
  }
  return narrow(wide, WC_ERR_INVALID_CHARS);
}

std::optional<std::string> decode_page(std::string_view bytes, unsigned page) {
  const std::optional<std::wstring> wide = widen(bytes, page);
  if (!wide || std::ranges::any_of(
                   *wide, [&](wchar_t letter) { return code_page::is_filler(page, letter); }))
    return std::nullopt;
  return narrow(*wide, WC_ERR_INVALID_CHARS);
}

/// Has it read escape codes, if it is a console that can.
bool is_terminal(DWORD stream) {
  HANDLE handle = GetStdHandle(stream);
  DWORD mode = 0;
  return GetConsoleMode(handle, &mode) != 0 &&
         SetConsoleMode(handle, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
}

std::vector<fs::path> matches_in(const fs::path& folder, const fs::path& pattern) {
  std::vector<fs::path> found;
  WIN32_FIND_DATAW entry;
  HANDLE search = FindFirstFileW((folder / pattern).c_str(), &entry);
  if (search == INVALID_HANDLE_VALUE) return found;
  do {
    if (entry.cFileName[0] != L'.') found.push_back(folder / entry.cFileName);
  } while (FindNextFileW(search, &entry) != 0);
  FindClose(search);
  return found;
}

}  // namespace

int process_id() { return static_cast<int>(GetCurrentProcessId()); }

int allowed_cores() { return static_cast<int>(std::max(std::thread::hardware_concurrency(), 1U)); }
std::optional<int> cpu_quota(const fs::path& /*root*/) { return std::nullopt; }
bool stdout_is_terminal() { return is_terminal(STD_OUTPUT_HANDLE); }
bool stderr_is_terminal() { return is_terminal(STD_ERROR_HANDLE); }

std::vector<fs::path> program_files() {
  std::wstring name(32'768, L'\0');
  name.resize(GetModuleFileNameW(nullptr, name.data(), static_cast<DWORD>(name.size())));
  return {name};
}

std::int64_t peak_memory() {
  PROCESS_MEMORY_COUNTERS counters{};
  GetProcessMemoryInfo(GetCurrentProcess(), &counters, sizeof counters);
  return static_cast<std::int64_t>(counters.PeakWorkingSetSize);
}

// Huge pages need a privilege here, so these are ordinary ones. They still begin where one would.
void* map_huge_pages(std::size_t bytes) {
  char* const reserved =
      static_cast<char*>(VirtualAlloc(nullptr, bytes + huge_page, MEM_RESERVE, PAGE_NOACCESS));
  if (reserved == nullptr) throw std::bad_alloc();
  const std::size_t skipped = (0 - reinterpret_cast<std::uintptr_t>(reserved)) % huge_page;
  if (void* const block = VirtualAlloc(reserved + skipped, bytes, MEM_COMMIT, PAGE_READWRITE))
    return block;
  VirtualFree(reserved, 0, MEM_RELEASE);
  throw std::bad_alloc();
}

void unmap_huge_pages(void* block, std::size_t /*bytes*/) noexcept {
  MEMORY_BASIC_INFORMATION region{};
  VirtualQuery(block, &region, sizeof region);
  VirtualFree(region.AllocationBase, 0, MEM_RELEASE);
}

std::optional<std::string> decode(std::string_view bytes, const std::string& encoding,
                                  std::string (*stand_in)(char)) {
  constexpr std::size_t longest_letter = 4;
  const std::optional<unsigned> page = code_page::named(encoding);
  if (!page) return std::nullopt;
  if (code_page::is_utf16(*page)) return decode_utf16(bytes, *page);
  if (IsValidCodePage(*page) == 0) return std::nullopt;
  std::optional<std::string> text = decode_page(bytes, *page);
  if (text || stand_in == nullptr) return text;
  // Windows doesn't say where it stopped, so it is given one letter at a time.
  text = "";
  while (!bytes.empty()) {
    std::optional<std::string> letter;
    std::size_t size = 0;
    while (!letter && size < std::min(longest_letter, bytes.size()))
      letter = decode_page(bytes.substr(0, ++size), *page);
    *text += letter ? *letter : stand_in(bytes[0]);
    bytes.remove_prefix(letter ? size : 1);
  }
  return text;
}

std::optional<std::string> encode(std::string_view text, const std::string& encoding) {
  const std::optional<unsigned> page = code_page::named(encoding);
  const std::optional<std::wstring> wide = widen(text, CP_UTF8);
  if (!page || !wide) return std::nullopt;
  std::string bytes;
  if (code_page::is_utf16(*page)) {
    for (const wchar_t unit : *wide) {
      const auto [low, high] = std::pair(static_cast<char>(unit), static_cast<char>(unit >> 8U));
      bytes += *page == code_page::utf16_be ? std::string{high, low} : std::string{low, high};
    }
    return bytes;
  }
  bytes.resize(4 * wide->size());
  bytes.resize(static_cast<std::size_t>(
      WideCharToMultiByte(*page, 0, wide->data(), static_cast<int>(wide->size()), bytes.data(),
                          static_cast<int>(bytes.size()), nullptr, nullptr)));
  // For a letter that the page lacks, Windows writes a similar one.
  return decode_page(bytes, *page) == text ? std::optional(bytes) : std::nullopt;
}

std::vector<std::string> engine::begin_program(int /*argc*/, char** /*argv*/) {
  for (FILE* stream : {stdin, stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
  static const UINT users_page = GetConsoleOutputCP();
  SetConsoleOutputCP(CP_UTF8);
  std::atexit([] { SetConsoleOutputCP(users_page); });
  // A game that crashes then ends, and shows no dialogue.
  SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);

  // `argv` is in the system's code page, which lacks most letters.
  int count = 0;
  wchar_t** const words = CommandLineToArgvW(GetCommandLineW(), &count);
  std::vector<std::string> arguments;
  for (int i = 1; i < count; ++i) arguments.push_back(narrow(words[i], 0).value_or(""));
  LocalFree(static_cast<void*>(words));
  return arguments;
}

std::vector<std::string> engine::expand_wildcards(const std::string& argument) {
  if (argument.find_first_of("*?") == std::string::npos) return {argument};
  std::vector<fs::path> paths{fs::path(argument).root_path()};
  for (const fs::path& part : fs::path(argument).relative_path()) {
    const bool is_wild = part.native().find_first_of(L"*?") != std::wstring::npos;
    for (const fs::path& folder : std::exchange(paths, {})) {
      const std::vector<fs::path> found =
          is_wild ? matches_in(folder, part) : std::vector{folder / part};
      paths.insert(paths.end(), found.begin(), found.end());
    }
  }
  std::vector<std::string> names;
  for (const fs::path& path : paths) {
    if (std::error_code error; fs::exists(path, error)) names.push_back(path_text(path));
  }
  std::ranges::sort(names);
  return names.empty() ? std::vector{argument} : names;
}

std::string engine::quote_for_user(const std::string& text) { return quote_for_powershell(text); }
std::vector<int> engine::stop_signals() { return {SIGINT, SIGTERM, SIGBREAK}; }

std::string engine::objection_to(const fs::path& path) {
  for (const fs::path& part : path.relative_path()) {
    const std::string name = part.string();
    const std::string stem = lowercase(trim(split(name, '.')[0]));
    const bool is_port = stem.size() == 4 && (stem.starts_with("com") || stem.starts_with("lpt")) &&
                         stem[3] >= '1' && stem[3] <= '9';
    if (is_port || stem == "con" || stem == "prn" || stem == "aux" || stem == "nul")
      return "Windows keeps the name " + quote(stem) + " for a device; choose another";
    if (const std::size_t at = name.find_first_of("<>:\"|?*"); at != std::string::npos)
      return "Windows allows no " + quote(name.substr(at, 1)) + " in a name";
  }
  return "";
}

bool engine::is_held_open(const fs::path& file) {
  const Handle handle =
      own(CreateFileW(file.c_str(), DELETE, share_all, nullptr, OPEN_EXISTING, 0, nullptr));
  return !handle && GetLastError() == ERROR_SHARING_VIOLATION;
}

// MinGW's `equivalent` goes by inode numbers, which are all 0 here.
bool engine::is_same_file(const fs::path& a, const fs::path& b) {
  const auto identity = [](const fs::path& path) -> std::optional<std::array<DWORD, 3>> {
    const Handle handle = own(CreateFileW(path.c_str(), 0, share_all, nullptr, OPEN_EXISTING,
                                          FILE_FLAG_BACKUP_SEMANTICS, nullptr));
    BY_HANDLE_FILE_INFORMATION file{};
    if (!handle || GetFileInformationByHandle(handle.get(), &file) == 0) return std::nullopt;
    return std::array{file.dwVolumeSerialNumber, file.nFileIndexHigh, file.nFileIndexLow};
  };
  const auto first = identity(a);
  return first && first == identity(b);
}

namespace {

struct ThreadLocale {
  int scope;  // Whether the thread had a locale of its own.
  std::string name;
};

}  // namespace

engine::PlainLocale::PlainLocale() {
  const std::string name = std::setlocale(LC_ALL, nullptr);
  if (name == "C") return;
  before_ = new ThreadLocale{_configthreadlocale(_ENABLE_PER_THREAD_LOCALE), name};
  std::setlocale(LC_ALL, "C");
}

engine::PlainLocale::~PlainLocale() {
  const std::unique_ptr<ThreadLocale> before(static_cast<ThreadLocale*>(before_));
  if (!before) return;
  std::setlocale(LC_ALL, before->name.c_str());
  _configthreadlocale(before->scope);
}

// A hidden file, which goes when its handle does.
FolderLock::FolderLock(const fs::path& folder) {
  require_fit_name(folder);
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) throw IoError("cannot make " + path_text(folder) + ": " + error.message());
  handle_ = reinterpret_cast<std::intptr_t>(
      CreateFileW((folder / ".lock").c_str(), GENERIC_WRITE, 0, nullptr, OPEN_ALWAYS,
                  FILE_ATTRIBUTE_HIDDEN | FILE_FLAG_DELETE_ON_CLOSE, nullptr));
  if (handle_ == -1 && GetLastError() == ERROR_SHARING_VIOLATION)
    throw IoError(path_text(folder) + " is being written by another process");
}

FolderLock::~FolderLock() {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): it was a handle.
  if (handle_ != -1) CloseHandle(reinterpret_cast<HANDLE>(handle_));
}

// Locked bytes can't be read or written, so it locks one far beyond the end.
FileLock::FileLock(const fs::path& file) {
  HANDLE handle =
      CreateFileW(file.c_str(), GENERIC_READ, share_all, nullptr, OPEN_EXISTING, 0, nullptr);
  handle_ = reinterpret_cast<std::intptr_t>(handle);
  was_refused_ = handle_ != -1 && LockFile(handle, 0, MAXLONG, 1, 0) == 0 &&
                 GetLastError() == ERROR_LOCK_VIOLATION;
}

FileLock::~FileLock() {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): it was a handle.
  if (handle_ != -1) CloseHandle(reinterpret_cast<HANDLE>(handle_));
}

}  // namespace skirmish

// MinGW's GCC frees a thread's `thread_local` objects before their destructors run (GCC bug 83562).
// The linker sends them here instead, to a key that is made first and so is cleaned up first.
namespace {

using Destructors = std::vector<std::pair<void (*)(void*), void*>>;
pthread_key_t destructors_key;

[[gnu::constructor(101)]] void make_destructors_key() {
  pthread_key_create(&destructors_key, [](void* value) {
    const std::unique_ptr<Destructors> all(static_cast<Destructors*>(value));
    for (; !all->empty(); all->pop_back()) all->back().first(all->back().second);
  });
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): the linker's name.
extern "C" int __wrap___cxa_thread_atexit(void (*destructor)(void*), void* object, void* /*dll*/) {
  if (pthread_getspecific(destructors_key) == nullptr)
    pthread_setspecific(destructors_key, new Destructors);
  static_cast<Destructors*>(pthread_getspecific(destructors_key))->emplace_back(destructor, object);
  return 0;
}

// Before GCC 12.3, a `path` prints as UTF-8 but is made from text as if that were Latin-1 (GCC bug
// 95048). The linker sends that conversion, `codecvt<wchar_t, char>::do_in`, here.
std::codecvt_base::result widen_utf8(const void* /*facet*/, std::mbstate_t& state, const char* from,
                                     const char* from_end, const char*& from_next, wchar_t* to,
                                     wchar_t* to_end,
                                     wchar_t*& to_next) __asm__(SKIRMISH_WIDEN_UTF8);
std::codecvt_base::result widen_utf8(const void* /*facet*/, std::mbstate_t& state, const char* from,
                                     const char* from_end, const char*& from_next, wchar_t* to,
                                     wchar_t* to_end, wchar_t*& to_next) {
  return std::codecvt_utf8_utf16<wchar_t>().in(state, from, from_end, from_next, to, to_end,
                                               to_next);
}
