// The attributes of launches and of streams.
#include "api/attributes.hpp"

#include "call.hpp"
#include "streams/queue.hpp"

namespace clinic::device {
namespace {

void check_policy(const cudaAccessPolicyWindow& policy) {
    int largest = 0;
    cudaDeviceGetAttribute(&largest, cudaDevAttrMaxAccessPolicyWindowSize, 0);
    require(policy.hitRatio >= 0 && policy.hitRatio <= 1, "its hitRatio is not between 0 and 1");
    require(policy.num_bytes <= static_cast<std::size_t>(largest), "its window exceeds accessPolicyMaxWindowSize");
    require(policy.missProp != cudaAccessPropertyPersisting, "what misses the window cannot persist");
}

void require_stream_attribute(cudaStreamAttrID attribute) {
    require(attribute == cudaLaunchAttributeAccessPolicyWindow || attribute == cudaLaunchAttributePriority ||
                attribute == cudaLaunchAttributeSynchronizationPolicy,
            "a stream has no such attribute");
}

}  // namespace

bool asks_for_cooperation(std::span<const cudaLaunchAttribute> attributes, bool is_users_kernel) {
    bool is_cooperative = false;
    for (const auto& [id, value] : attributes) {
        switch (id) {
            case cudaLaunchAttributeIgnore:
            case cudaLaunchAttributePriority:
            case cudaLaunchAttributeMemSyncDomain:
            case cudaLaunchAttributePreferredSharedMemoryCarveout: break;
            case cudaLaunchAttributeAccessPolicyWindow: check_policy(value.accessPolicyWindow); break;
            case cudaLaunchAttributeCooperative: is_cooperative = value.cooperative != 0; break;
            case cudaLaunchAttributeClusterDimension:
                if (value.clusterDim.x * value.clusterDim.y * value.clusterDim.z > 1) __clinic_unsupported("clusters");
                break;
            case cudaLaunchAttributeProgrammaticStreamSerialization:
                // The kernels would not overlap here, so one that forgets to wait would pass.
                if (value.programmaticStreamSerializationAllowed != 0 && is_users_kernel)
                    __clinic_unsupported("programmatic dependent launch");
                break;
            default: refuse(cudaErrorInvalidValue, "a launch has no such attribute");
        }
    }
    return is_cooperative;
}

}  // namespace clinic::device

using namespace clinic::device;

cudaError_t cudaStreamSetAttribute(cudaStream_t stream, cudaStreamAttrID attribute, const cudaStreamAttrValue* value) {
    return api("cudaStreamSetAttribute", [&] {
        Stream& target = stream_of(stream);
        require_stream_attribute(attribute);
        require(value != nullptr, "its value is a null pointer");
        if (attribute == cudaLaunchAttributePriority) target.priority = value->priority;
        if (attribute != cudaLaunchAttributeAccessPolicyWindow) return;
        check_policy(value->accessPolicyWindow);
        target.policy = value->accessPolicyWindow;
    });
}

cudaError_t cudaStreamGetAttribute(cudaStream_t stream, cudaStreamAttrID attribute, cudaStreamAttrValue* value) {
    return api("cudaStreamGetAttribute", [&] {
        const Stream& source = stream_of(stream);
        require_stream_attribute(attribute);
        output(value).syncPolicy = cudaSyncPolicyAuto;
        if (attribute == cudaLaunchAttributePriority) value->priority = source.priority;
        if (attribute == cudaLaunchAttributeAccessPolicyWindow) value->accessPolicyWindow = source.policy;
    });
}

cudaError_t cudaStreamCopyAttributes(cudaStream_t to, cudaStream_t from) {
    return api("cudaStreamCopyAttributes", [&] { stream_of(to).policy = stream_of(from).policy; });
}

cudaError_t cudaCtxResetPersistingL2Cache() {
    return api("cudaCtxResetPersistingL2Cache", [] {});
}
