// Requests and responses as plain data.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <stdexcept>
#include <string>

namespace clinic::server {

enum Status : unsigned {
    kOk = 200,
    kBadRequest = 400,
    kUnauthorized = 401,
    kForbidden = 403,
    kNotFound = 404,
    kConflict = 409,
    kTooLarge = 413,
    kTooManyRequests = 429,
    kServerFault = 500,
};

struct Request {
    std::string method;
    std::string path;
    std::map<std::string, std::string> query;
    std::string host;
    std::string origin;
    std::string authorization;
    std::string body;

    std::string parameter(const std::string& name) const { return query.contains(name) ? query.at(name) : ""; }
};

struct Response {
    std::string body;
    Status status = kOk;
    std::string type = "application/json";
};

/// Thrown to answer with a status, and a sentence for the user.
struct Refusal : std::runtime_error {
    Refusal(Status code, const std::string& message) : std::runtime_error(message), status(code) {}
    Status status;
};

/// What is decided from a request's head, so that no body is kept for someone who may not send one.
struct Admission {
    std::function<Response(const Request&)> respond;
    std::size_t max_body_bytes = 0;
    std::shared_ptr<void> held;  ///< Released when the request is over.
};

using Gate = std::function<Admission(const Request&)>;

}  // namespace clinic::server
