// The formula for a Homebrew tap, which installs the released binary.
import * as release from "./release.mjs";

export const homebrewTargets = ["darwin-amd64", "darwin-arm64", "linux-amd64", "linux-arm64"];

function processorBlock(target) {
  const file = release.binaryName(target);
  return `    on_${target.endsWith("arm64") ? "arm" : "intel"} do
      url "${release.downloadURL(file)}"
      sha256 "${release.sha256(file)}"
    end
`;
}

function systemBlock(name, targets) {
  return targets.length ? `  on_${name} do\n${targets.map(processorBlock).join("")}  end\n\n` : "";
}

export function formula(targets) {
  const on = (system) => targets.filter((target) => target.startsWith(system));
  return `class GitlabMcpServer < Formula
  desc "GitLab for AI assistants and the terminal"
  homepage "${release.repository}"
  version "${release.version}"
  license "${release.license}"

${systemBlock("macos", on("darwin"))}${systemBlock("linux", on("linux"))}  def install
    bin.install Dir["${release.program}-*"].first => "${release.program}"
  end

  test do
    assert_match "acme/shop", shell_output("#{bin}/${release.program} call --demo project.list")
  end
end
`;
}
