#include "core/document/survey.hpp"

namespace skirmish {
namespace {

thread_local Survey* current_survey = nullptr;

}  // namespace

Survey::Survey() { current_survey = this; }
Survey::~Survey() { current_survey = nullptr; }
Survey* Survey::current() { return current_survey; }

}  // namespace skirmish
