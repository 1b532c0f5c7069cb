name: Release
on:
  push:
    tags: ['v*']
permissions:
  contents: write
  packages: write
jobs:
  release:
    runs-on: ubuntu-latest
    env:
      GH_TOKEN: ${{ github.token }}
    steps:
      - uses: actions/checkout@v4
      - name: Build the packages, and the image from the same .deb
        run: |
          docker build -f deploy/Containerfile --target build -t packages .
          docker cp "$(docker create packages):/source/build-package/packages" packages
          docker build -f deploy/Containerfile -t kernel-clinic .
      - name: Try the image
        run: docker run --rm -i --entrypoint bash kernel-clinic <deploy/try-installed
      - name: Publish
        run: |
          image=ghcr.io/${GITHUB_REPOSITORY,,}:$GITHUB_REF_NAME
          docker login ghcr.io --username "$GITHUB_ACTOR" --password-stdin <<<"$GH_TOKEN"
          docker tag kernel-clinic "$image"
          docker push "$image"
          gh release create "$GITHUB_REF_NAME" --notes-file CHANGELOG.md packages/*.deb packages/*.tar.gz
